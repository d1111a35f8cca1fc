// A warehouse, for the example's domain and for that of the planning competitions.
import { Facts, replay, type Walk } from "./walk";
import type { Scene } from "./walk_view";

const SIZE = 40;
type Spot = [x: number, y: number];

/** Gives each cell that can be reached from `origin` its place, from what lies beside it. */
function floorPlan(facts: Facts, origin: string) {
  const moves = (way: string) => facts.of("move-dir").filter(([, , to]) => to?.endsWith(way));
  const links = [
    ...[...facts.of("beside"), ...moves("right")].map(([a, b]) => ({ a, b, x: 1, y: 0 })),
    ...[...facts.of("above"), ...moves("down")].map(([a, b]) => ({ a, b, x: 0, y: 1 })),
  ];
  const spots = new Map<string, Spot>([[origin, [0, 0]]]);
  for (const [cell, [left, top]] of spots) {
    for (const { a = "", b = "", x, y } of links) {
      if (a === cell && !spots.has(b)) spots.set(b, [left + x, top + y]);
      if (b === cell && !spots.has(a)) spots.set(a, [left - x, top - y]);
    }
  }
  return spots;
}

function cellsOf(facts: Facts, predicate: string, objectPrefix: string) {
  const placed = facts.of("at").filter(([thing]) => thing?.startsWith(objectPrefix));
  return [...facts.firsts(predicate), ...placed.map(([, cell = ""]) => cell)];
}

/** Keeps each crate at its index, so that it is seen to slide. */
function follow(before: string[], now: string[]) {
  const arrived = now.filter((cell) => !before.includes(cell));
  return [
    ...before.flatMap((cell) => (now.includes(cell) ? cell : (arrived.pop() ?? []))),
    ...arrived,
  ];
}

export function sokobanScene(walk: Walk): Scene {
  const start = new Facts(walk.start);
  const [origin] = cellsOf(start, "keeper", "player");
  const spots = floorPlan(start, origin ?? "");
  if (spots.size < 2) return undefined;
  const targets = start.firsts("target", "is-goal");
  const frames: { keepers: string[]; crates: string[] }[] = [];
  replay(walk, walk.steps.length, (facts) => {
    const crates = follow(frames.at(-1)?.crates ?? [], cellsOf(facts, "crate", "stone"));
    frames.push({ keepers: cellsOf(facts, "keeper", "player"), crates });
  });

  const span = (axis: 0 | 1) => {
    const values = [...spots.values()].map((spot) => spot[axis]);
    const low = Math.min(...values);
    return [(low - 0.8) * SIZE, (Math.max(...values) - low + 1.6) * SIZE];
  };
  const [[x, width], [y, height]] = [span(0), span(1)];
  const at = (cell: string) => {
    const spot = spots.get(cell);
    return spot
      ? { transform: `translate(${spot[0] * SIZE}px, ${spot[1] * SIZE}px)` }
      : { display: "none" };
  };
  const square = (size: number) => ({
    x: -size / 2,
    y: -size / 2,
    width: size,
    height: size,
    rx: 4,
  });

  return (step) => (
    <svg viewBox={`${x} ${y} ${width} ${height}`} role="img" aria-label="The warehouse">
      <rect class="wall" {...{ x, y, width, height }} rx="10" />
      {[...spots.keys()].map((cell) => (
        <rect key={cell} class="floor" style={at(cell)} {...square(SIZE - 1)} />
      ))}
      {targets.map((cell) => (
        <circle key={cell} class="target" style={at(cell)} r="8" />
      ))}
      {frames[step]?.crates.map((cell, index) => (
        <g
          key={index}
          class={`crate moving ${targets.includes(cell) ? "home" : ""}`}
          style={at(cell)}
        >
          <rect {...square(SIZE - 9)} />
          <path d="M-9-9L9 9M9-9L-9 9" />
        </g>
      ))}
      {frames[step]?.keepers.map((cell, index) => (
        <g key={index} class="keeper moving" style={at(cell)}>
          <circle r="14" />
          <path d="M-5-4v1M5-4v1M-5 4q5 4 10 0" />
        </g>
      ))}
    </svg>
  );
}
