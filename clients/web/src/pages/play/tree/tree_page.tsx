import gamble from "@examples/tree/gamble.json";
import pruning from "@examples/tree/pruning.txt";
import { type ChooseMoveResponse, GameService, type GameState } from "@proto/games_pb";
import { callOf, option } from "@/api/commands";
import { example } from "@/api/input";
import { AlgorithmSelect, useAlgorithms } from "@/ui/catalog";
import { FileWorkbench } from "@/ui/file_workbench";
import { counted } from "@/ui/format";
import { Card } from "@/ui/layout";
import { useStateFor } from "@/ui/state_for";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceViewer } from "@/ui/trace_viewer";
import { TreeDrawing } from "@/ui/tree_drawing";
import { games } from "../calls";
import { drawnTree, findingsAfter, findingsAtEnd } from "./drawn_tree";

const EXAMPLES = {
  Pruning: example("tree/pruning.txt", pruning),
  Gamble: example("tree/gamble.json", gamble),
};

function Search({ state, reply }: { state: GameState; reply: ChooseMoveResponse }) {
  const steps = reply.trace?.steps ?? [];
  const place = useStateFor(reply, steps.length);
  const [step] = place;
  const findings =
    step < steps.length ? findingsAfter(steps.slice(0, step)) : findingsAtEnd(reply.tree);
  const verdict = state.automatic
    ? "Chance moves first; write max(chance(…)) to search it."
    : `${reply.move ? `Best move: ${reply.move}` : "No move"} · ${counted(reply.nodes, "visit")}, in a tree of ${counted(state.rows.length, "node")}`;
  return (
    <Card title="Search" actions={<span class="muted">{verdict}</span>}>
      <TreeDrawing label="The game tree" nodes={drawnTree(state, findings)} />
      <TraceViewer trace={reply.trace} place={place} />
    </Card>
  );
}

export default function TreePage() {
  const [{ tree, algorithm }, update] = useStored("play/tree", {
    tree: EXAMPLES.Pruning,
    algorithm: "",
  });
  const algorithms = useAlgorithms("game-algorithm").filter(({ name }) => name !== "mcts");
  const request = { position: { game: "tree", position: tree.text }, player: { algorithm } };
  const search = useQuery(
    async (signal) => ({
      state: await games.describe({ position: request.position }, { signal }),
      reply: await games.chooseMove({ ...request, run: { trace: true } }, { signal }),
    }),
    [tree, algorithm],
    300,
  );
  const words = ["game", "analyze", "tree", "--file", tree, ...option("algorithm", algorithm)];
  const controls = (
    <AlgorithmSelect
      label="Algorithm"
      algorithms={algorithms}
      value={algorithm}
      onChange={(algorithm) => update({ algorithm })}
    />
  );
  return (
    <FileWorkbench
      controls={controls}
      label="Tree"
      file={tree}
      examples={EXAMPLES}
      onChange={(tree) => update({ tree })}
      call={callOf(GameService.method.chooseMove, request, words)}
    >
      <Status task={search} doing="Searching" />
      {search.result && <Search {...search.result} />}
    </FileWorkbench>
  );
}
