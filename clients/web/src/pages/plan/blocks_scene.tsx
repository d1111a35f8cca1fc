// Towers of blocks and an arm, for domains with `on`, `ontable` and `holding`.
import { seriesColour } from "@/ui/colours";
import { Facts, replay, type Walk } from "./walk";
import type { Scene } from "./walk_view";

const SIZE = 46;
const PITCH = 62;
const MOST_BLOCKS = 60;
const ON_TABLE = ["on-table", "ontable", "on_table"];
const COLOURS = new Map([
  ["red", "#d9485f"],
  ["green", "#1d9a6c"],
  ["blue", "#3b78e7"],
]);

/** The level of a block in the arm is -1. */
type Places = Map<string, { column: number; level: number }>;

/** A tower stays in its column, and a new one takes the first that is free. */
function placesIn(facts: Facts, before: Places | undefined): Places {
  const places: Places = new Map();
  const above = new Map(facts.of("on").map(([upper, lower]) => [lower, upper]));
  const bases = facts.firsts(...ON_TABLE);
  const kept = (base: string) => (before?.get(base)?.level === 0 ? before.get(base) : undefined);
  const taken = new Set(bases.map((base) => kept(base)?.column));
  for (const base of bases) {
    let column = kept(base)?.column ?? 0;
    while (!kept(base) && taken.has(column)) ++column;
    taken.add(column);
    let block: string | undefined = base;
    for (let level = 0; block && !places.has(block); block = above.get(block)) {
      places.set(block, { column, level: level++ });
    }
  }
  for (const held of facts.firsts("holding")) {
    places.set(held, { column: before?.get(held)?.column ?? 0, level: -1 });
  }
  return places;
}

export function blocksScene(walk: Walk): Scene {
  if (new Facts(walk.start).of(...ON_TABLE).length === 0) return undefined;
  const frames: Places[] = [];
  replay(walk, walk.steps.length, (facts) => frames.push(placesIn(facts, frames.at(-1))));
  const names = [...(frames[0]?.keys() ?? [])].sort();
  const isWhole = (frame: Places) => names.every((name) => frame.has(name));
  if (names.length > MOST_BLOCKS || !frames.every(isWhole)) return undefined;

  const everyPlace = frames.flatMap((frame) => [...frame.values()]);
  const most = (key: "column" | "level") => everyPlace.reduce((a, b) => Math.max(a, b[key]), 0);
  const width = (most("column") + 1) * PITCH + 80;
  const ground = (most("level") + 2) * SIZE + 26;
  const across = (column: number) => 40 + (column + 0.5) * PITCH;

  return (step) => {
    const frame = frames[step];
    const lastHeld = frames
      .slice(0, step + 1)
      .flatMap((it) => [...it.values()].filter(({ level }) => level < 0))
      .at(-1);
    const arm = `translate(${across(lastHeld?.column ?? 0)}px, 0)`;
    return (
      <svg viewBox={`0 0 ${width} ${ground + 8}`} role="img" aria-label="The blocks">
        <rect class="ground" y={ground} width={width} height="5" rx="2.5" />
        <path class="arm moving" d="M0 0v12M-26 30V12h52v18" style={{ transform: arm }} />
        {names.map((name, index) => {
          const { column = 0, level = 0 } = frame?.get(name) ?? {};
          const top = level < 0 ? 15 : ground - (level + 1) * SIZE;
          return (
            <g
              key={name}
              class="block moving"
              style={{ transform: `translate(${across(column)}px, ${top}px)` }}
            >
              <rect
                x={1 - SIZE / 2}
                width={SIZE - 2}
                height={SIZE - 2}
                rx="7"
                style={{ fill: COLOURS.get(name) ?? seriesColour(index) }}
              />
              <text y={SIZE / 2 + 3}>{name.slice(0, 6)}</text>
            </g>
          );
        })}
      </svg>
    );
  };
}
