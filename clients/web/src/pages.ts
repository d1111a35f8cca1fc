// Every page. Each is loaded when it is first opened, at #/SECTION/PATH.
import { Role } from "@proto/accounts_pb";
import type { ComponentType } from "preact";
import type { IconName } from "@/ui/icon";

export interface Page {
  path: string;
  title: string;
  load(): Promise<{ default: ComponentType }>;
}

export interface Section {
  path: string;
  title: string;
  icon: IconName;
  leastRole?: Role;
  pages: Page[];
}

const page = (path: string, title: string, load: Page["load"]) => ({ path, title, load });

export const SECTIONS: Section[] = [
  {
    path: "plan",
    title: "Plan",
    icon: "plan",
    pages: [page("pddl", "PDDL", () => import("./pages/plan/plan_page"))],
  },
  {
    path: "play",
    title: "Play",
    icon: "game",
    pages: [
      page("connect4", "Connect Four", () => import("./pages/play/connect4")),
      page("checkers", "Checkers", () => import("./pages/play/checkers")),
      page("backgammon", "Backgammon", () => import("./pages/play/backgammon/board")),
      page("go", "Go", () => import("./pages/play/go/go_page")),
      page("dominoes", "Dominoes", () => import("./pages/play/dominoes/dominoes_page")),
      page("tictactoe", "Tic-tac-toe", () => import("./pages/play/tictactoe")),
      page("pacman", "Pacman", () => import("./pages/play/pacman/pacman_page")),
      page("prediction", "Prediction", () => import("./pages/play/prediction/prediction_page")),
      page("training", "Self-play", () => import("./pages/play/training/training_page")),
      page("tree", "Game tree", () => import("./pages/play/tree/tree_page")),
    ],
  },
  {
    path: "arena",
    title: "Arena",
    icon: "cup",
    pages: [page("all", "Arena", () => import("./pages/arena/arena_page"))],
  },
  {
    path: "classify",
    title: "Classify",
    icon: "chart",
    pages: [
      page("train", "Classifier", () => import("./pages/classify/classify_page")),
      page("mixture", "Mixture", () => import("./pages/classify/mixture_page")),
    ],
  },
  {
    path: "infer",
    title: "Infer",
    icon: "network",
    pages: [
      page("network", "Bayesian network", () => import("./pages/infer/network_page")),
      page("fitting", "Learn a network", () => import("./pages/infer/fitting_page")),
      page("decision", "Decision network", () => import("./pages/infer/decision_page")),
      page("grid", "Grid world", () => import("./pages/infer/grid_page")),
      page("hmm", "HMM", () => import("./pages/infer/hmm_page")),
    ],
  },
  {
    path: "logic",
    title: "Logic",
    icon: "logic",
    pages: [
      page("prover", "Prover", () => import("./pages/logic/prover_page")),
      page("sat", "SAT", () => import("./pages/logic/sat_page")),
      page("sweep", "Phase transition", () => import("./pages/logic/sweep_page")),
    ],
  },
  {
    path: "search",
    title: "Search",
    icon: "search",
    pages: [
      page("graph", "Graph", () => import("./pages/search/graph_page")),
      page("grid", "Grid", () => import("./pages/search/grid_page")),
      page("maze", "Maze", () => import("./pages/search/maze_page")),
      page("puzzle", "Sliding puzzle", () => import("./pages/search/puzzle_page")),
      page("constraints", "Constraints", () => import("./pages/search/constraints_page")),
      page("quasigroup", "Quasigroup", () => import("./pages/search/quasigroup_page")),
    ],
  },
  {
    path: "worlds",
    title: "Worlds",
    icon: "globe",
    pages: [
      page("tanks", "Tanks", () => import("./pages/worlds/tanks/tanks_page")),
      page("terrarium", "Terrarium", () => import("./pages/worlds/terrarium/terrarium_page")),
      page(
        "learner",
        "A herbivore's values",
        () => import("./pages/worlds/terrarium/learner_page"),
      ),
    ],
  },
  {
    path: "apps",
    title: "Apps",
    icon: "apps",
    pages: [
      page(
        "handwriting",
        "Handwriting",
        () => import("./pages/applications/handwriting/handwriting_page"),
      ),
      page("composer", "Composer", () => import("./pages/applications/composer/composer_page")),
      page("weather", "Weather", () => import("./pages/applications/weather/weather_page")),
      page("intrusion", "Intrusion", () => import("./pages/applications/intrusion/intrusion_page")),
    ],
  },
  {
    path: "jobs",
    title: "Jobs",
    icon: "list",
    pages: [page("all", "Jobs", () => import("./pages/jobs/jobs_page"))],
  },
  {
    path: "admin",
    title: "Admin",
    icon: "shield",
    leastRole: Role.STAFF,
    pages: [
      page("roster", "Roster", () => import("./pages/admin/roster_page")),
      page("usage", "Usage", () => import("./pages/admin/usage_page")),
      page("queue", "Queue", () => import("./pages/admin/queue_page")),
    ],
  },
  {
    path: "account",
    title: "Account",
    icon: "user",
    pages: [page("me", "Account", () => import("./pages/account/account_page"))],
  },
];
