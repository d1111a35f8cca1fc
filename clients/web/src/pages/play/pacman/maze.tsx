import { type Ghost, readPosition } from "./round";
import "./maze.css";

const GHOST_COLOURS = ["#ff5d6c", "#52d6f2", "#ff9ed8", "#ffab4a"];
const ANGLES: Record<string, number> = { South: 90, West: 180, North: 270 };

const at = ({ x, y }: { x: number; y: number }) => ({ transform: `translate(${x}px, ${y}px)` });

/** A line from each wall to those to its right and below it. */
const wallPath = (rows: string[]) =>
  rows
    .flatMap((row, y) =>
      [...row].map((cell, x) => {
        if (cell !== "%") return "";
        return `M${x} ${y}h${Number(row[x + 1] === "%")}M${x} ${y}v${Number(rows[y + 1]?.[x] === "%")}`;
      }),
    )
    .join("");

const GhostFigure = ({ ghost, index }: { ghost: Ghost; index: number }) => (
  <g class="runner" style={at(ghost)}>
    <path
      d="M-.4 .42V0a.4 .4 0 0 1 .8 0v.42l-.2-.14-.2 .14-.2-.14z"
      fill={ghost.isScared ? "#8f9bff" : GHOST_COLOURS[index % GHOST_COLOURS.length]}
    />
    {[-0.15, 0.15].map((x) => (
      <g key={x} transform={`translate(${x} -.05) rotate(${ANGLES[ghost.heading] ?? 0})`}>
        <circle r=".115" fill="#fff" />
        {!ghost.isScared && <circle cx=".05" r=".06" fill="#171a3a" />}
      </g>
    ))}
  </g>
);

export function Maze({ position, heading }: { position: string; heading: string }) {
  const { rows, ghosts, pacman } = readPosition(position);
  const walls = wallPath(rows);
  const radius: Record<string, number> = { ".": 0.09, o: 0.22 };
  return (
    <svg
      class="maze"
      viewBox={`-.7 -.7 ${(rows[0]?.length ?? 0) + 0.4} ${rows.length + 0.4}`}
      role="img"
      aria-label="The maze"
    >
      <path class="walls" d={walls} />
      <path class="walls inner" d={walls} />
      {rows.flatMap((row, y) =>
        [...row].map(
          (cell, x) =>
            radius[cell] && (
              <circle key={`${x} ${y}`} class="food" cx={x} cy={y} r={radius[cell]} />
            ),
        ),
      )}
      <g class="runner" style={at(pacman)}>
        <circle
          class="pacman"
          r=".2"
          pathLength="100"
          transform={`rotate(${ANGLES[heading] ?? 0})`}
        />
      </g>
      {ghosts.map((ghost, index) => (
        <GhostFigure key={index} ghost={ghost} index={index} />
      ))}
    </svg>
  );
}
