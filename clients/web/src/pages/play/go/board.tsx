import { range } from "@/ui/format";
import { useStateFor } from "@/ui/state_for";
import type { BoardProps } from "../duel/game";
import { SquareGrid } from "../square";
import "./board.css";

// On a larger board a finger covers several points, so it aims first.
const MOST_LINES_FOR_ONE_TAP = 9;

function starPoints(size: number) {
  const low = size < 12 ? 2 : 3;
  const corners = size < 7 ? [] : [low, size - 1 - low];
  const middle = size % 2 === 1 ? [(size - 1) / 2] : [];
  const square = (lines: number[]) => lines.flatMap((x) => lines.map((y) => ({ x, y })));
  return size > 13 ? square([...corners, ...middle]) : [...square(corners), ...square(middle)];
}

/** The lines and their names, with a margin of 0.6 of a point's width. */
function Lines({ names }: { names: string[] }) {
  const size = names.length;
  const path = range(size).map((at) => `M0 ${at}H${size - 1}M${at} 0V${size - 1}`);
  return (
    <svg viewBox={`-1.1 -1.1 ${size + 1.2} ${size + 1.2}`} aria-hidden="true">
      <path d={path.join("")} />
      {starPoints(size).map(({ x, y }, index) => (
        <circle key={index} cx={x} cy={y} r="0.09" />
      ))}
      {names.map((name, at) => (
        <g key={name} font-size={Math.min(0.026 * size, 0.42)}>
          <text x={at} y={size - 0.22}>
            {name.charAt(0)}
          </text>
          <text x="-0.78" y={at}>
            {size - at}
          </text>
        </g>
      ))}
    </svg>
  );
}

export function Board({ state, plies, side, legal, hint, onMove }: BoardProps) {
  const [aimed, aim] = useStateFor(state, "");
  const names = state.rows[0]?.cells.map(({ name }) => name) ?? [];
  const aimsFirst =
    names.length > MOST_LINES_FOR_ONE_TAP && matchMedia("(pointer: coarse)").matches;
  const playable = new Set(legal);
  const rows = state.rows.map(({ cells }) =>
    cells.map(({ name, piece }) => ({
      label: `${name} ${piece}`.trim(),
      looks: { hinted: name === hint, aimed: name === aimed, last: name === plies.at(-1)?.move },
      onClick:
        playable.has(name) && (() => (aimsFirst && name !== aimed ? aim(name) : onMove(name))),
      children: <span class={`stone ${piece || `next ${side}`}`} />,
    })),
  );
  return (
    <div class="board go" style={{ "--lines": names.length }}>
      <Lines names={names} />
      <SquareGrid look="points" rows={rows} />
    </div>
  );
}
