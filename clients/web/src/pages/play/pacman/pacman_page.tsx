import { useRef } from "preact/hooks";
import { noSoonerThan } from "@/api/client";
import { Button, Select } from "@/ui/controls";
import { useKeys } from "@/ui/keys";
import { Card } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { games, moveCall } from "../calls";
import { LevelSelect } from "../level_select";
import { Maze } from "./maze";
import { openWay, playRound, readPosition } from "./round";

// The style sheet slides the figures for as long.
const ROUND_MS = 200;
const WAYS = [
  { way: "West", key: "ArrowLeft", sign: "←" },
  { way: "North", key: "ArrowUp", sign: "↑" },
  { way: "South", key: "ArrowDown", sign: "↓" },
  { way: "East", key: "ArrowRight", sign: "→" },
];

function usePacman() {
  const [state, update] = useStored("play/pacman", {
    layout: "courtyard",
    ghosts: "random",
    level: 3,
    driver: "Lyceum",
    now: { position: "", heading: "East" },
  });
  const start = { game: "pacman", options: { "ghost-kind": state.ghosts }, position: state.layout };
  const first = useQuery(
    (signal) => games.describe({ position: start }, { signal }),
    [state.layout],
  );
  const position = state.now.position || first.result?.position;
  const latest = useRef({ state, start });
  latest.current = { state, start };
  const wish = useRef("Stop");

  const running = useTask<void>();
  const run = () =>
    running.run(async (signal) => {
      let now = { ...state.now, position: position ?? "" };
      while (!readPosition(now.position).isOver) {
        const { state, start } = latest.current;
        const move =
          state.driver === "You" ? openWay(now.position, [wish.current, now.heading]) : undefined;
        const round = playRound({ ...start, position: now.position }, move, state.level, signal);
        const next = await noSoonerThan(ROUND_MS, round);
        signal.throwIfAborted();
        now = { ...next, heading: next.heading === "Stop" ? now.heading : next.heading };
        update({ now });
        // A hidden tab would spend the user's quota on a game that nobody sees.
        if (document.hidden) return;
      }
    });
  const steer = (way: string) => {
    wish.current = way;
    update({ driver: "You" });
    if (position && !running.isRunning) run();
  };
  const restart = (change?: { layout: string }) => {
    running.clear();
    wish.current = "Stop";
    update({ ...change, now: { position: "", heading: "East" } });
  };
  useEffectOf(
    [first.result],
    () => first.result && !state.now.position && state.driver !== "You" && run(),
  );
  return { state, update, start, first, position, running, run, steer, restart };
}

export default function PacmanPage() {
  const { state, update, start, first, position, running, run, steer, restart } = usePacman();
  useKeys(Object.fromEntries(WAYS.map(({ key, way }) => [key, () => steer(way)])));
  const now = position ? readPosition(position) : undefined;
  const ending = now?.isOver ? (now.isCaught ? "Caught · " : "Cleared · ") : "";

  return (
    <div class="columns board-first">
      <Card
        title={`${ending}Score ${now?.score ?? 0}`}
        actions={
          running.isRunning ? (
            <Button icon="pause" onClick={running.clear}>
              Pause
            </Button>
          ) : (
            <Button icon="play" kind="primary" disabled={!now || now.isOver} onClick={run}>
              Run
            </Button>
          )
        }
      >
        <Failure task={first} />
        <Failure task={running} />
        {position && <Maze position={position} heading={state.now.heading} />}
        <div class="row pad">
          {WAYS.map(({ way, sign }) => (
            <Button key={way} label={way} onClick={() => steer(way)}>
              {sign}
            </Button>
          ))}
        </div>
        <p class="muted small centred">Press an arrow key to take over.</p>
      </Card>
      <div class="stack">
        <Card>
          <div class="toolbar">
            <Select
              label="Maze"
              choices={["courtyard", "burrow", "citadel"]}
              value={state.layout}
              onChange={(layout) => restart({ layout })}
            />
            <Select
              label="Ghosts"
              choices={["random", "directional", "adversarial"]}
              value={state.ghosts}
              onChange={(ghosts) => update({ ghosts })}
            />
            <Select
              label="Steered by"
              choices={["Lyceum", "You"]}
              value={state.driver}
              onChange={(driver) => update({ driver })}
            />
            <LevelSelect
              game="pacman"
              value={state.level}
              onChange={(level) => update({ level })}
            />
            <Button onClick={() => restart()}>New game</Button>
          </div>
        </Card>
        <SameCall
          title="A move in this position"
          call={moveCall({ ...start, position: state.now.position || state.layout }, state.level)}
        />
      </div>
    </div>
  );
}
