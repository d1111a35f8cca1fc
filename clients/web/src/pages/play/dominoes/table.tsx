// The four hands around the line of play.
import type { GameState_Cell as Cell, GameState } from "@proto/games_pb";
import { useRef } from "preact/hooks";
import { classes } from "@/ui/classes";
import { Button } from "@/ui/controls";
import { counted, range, sentence } from "@/ui/format";
import { useStateFor } from "@/ui/state_for";
import { useEffectOf } from "@/ui/task";
import { useWidth } from "@/ui/width";
import { Pips } from "../pips";
import { Square } from "../square";
import { SEATS, turnsOf, USER } from "./use_match";
import "./table.css";

// The width of a tile in the line, as the style sheet has it.
const TILE_WIDTH = 60;

export const nameOf = (seat: string) =>
  seat === USER ? "You" : seat === "north" ? "Partner" : sentence(seat);

const endsOf = (tile: string) => tile.split("-").map(Number);
const isSame = (tile: string, move = "") => `${endsOf(tile).sort()}` === `${endsOf(move).sort()}`;

/** "6-4", or "?" for its back. */
function Tile({ tile, isUpright }: { tile: string; isUpright?: boolean }) {
  const isHidden = tile === "?";
  return (
    <svg
      class={classes("domino", { back: isHidden })}
      viewBox={isUpright ? "0 0 24 48" : "0 0 48 24"}
      role="img"
      aria-label={tile}
      aria-hidden={isHidden}
    >
      <g transform={isUpright ? undefined : "matrix(0 1 1 0 0 0)"}>
        <rect x="0.5" y="0.5" width="23" height="47" rx="3.5" />
        {!isHidden && <path d="M3 24h18" />}
        {!isHidden &&
          endsOf(tile).map((count, half) => (
            <g key={half} transform={`translate(0 ${24 * half})`}>
              <Pips count={count} />
            </g>
          ))}
      </g>
    </svg>
  );
}

/** It turns back at the table's edge, so that touching halves match. */
function Line({ cells }: { cells: Cell[] }) {
  const [element, width] = useWidth<HTMLDivElement>();
  const across = Math.max(Math.floor(width / TILE_WIDTH), 3);
  return (
    <div ref={element} class="line-of-play">
      {range(Math.ceil(cells.length / across)).map((row) => (
        <div key={row} style={{ width: TILE_WIDTH * Math.min(across, cells.length) }}>
          {cells.slice(row * across, (row + 1) * across).map(({ piece, count }) => (
            <span key={count} class={count === cells.length ? "newest" : undefined}>
              <Tile tile={piece} />
            </span>
          ))}
        </div>
      ))}
    </div>
  );
}

interface Props {
  view: GameState;
  legal: string[];
  hint: string | undefined;
  onMove(move: string): void;
}

function OwnHand({ view, legal, hint, onMove }: Props) {
  // A tile that fits both ends.
  const [picked, pick] = useStateFor(view, "");
  const movesOf = (tile: string) => legal.filter((move) => isSame(tile, move));
  const seat = useRef<HTMLDivElement>(null);
  // A played tile takes the focus with it, which would send a keyboard back to the top of the page.
  useEffectOf([legal.join(), picked], () => {
    const find = (selector: string) => seat.current?.querySelector<HTMLElement>(selector);
    if (picked || document.activeElement === document.body)
      (find(".ways button") ?? find(".legal"))?.focus({ preventScroll: true });
  });
  const square = ({ piece }: Cell) => {
    const [move, other] = movesOf(piece);
    return (
      <Square
        key={piece}
        label={piece}
        looks={{ hinted: isSame(piece, hint), picked: piece === picked }}
        onClick={move !== undefined && (() => (other ? pick(piece) : onMove(move)))}
      >
        <Tile tile={piece} isUpright />
      </Square>
    );
  };
  return (
    <div ref={seat} class="seat south">
      <div class="hand">{view.rows[0]?.cells.map(square)}</div>
      <div class="row ways">
        {legal.includes("pass") && (
          <Button onClick={() => onMove("pass")}>No tile fits: pass</Button>
        )}
        {picked &&
          movesOf(picked).map((move) => (
            <Button key={move} onClick={() => onMove(move)}>
              Against the {move.charAt(0)}
            </Button>
          ))}
      </div>
    </div>
  );
}

export function DominoTable(props: Props) {
  const { view } = props;
  const turns = turnsOf(view);
  const other = (seat: string) => {
    const cells = view.rows[SEATS.indexOf(seat)]?.cells ?? [];
    const hasPassed = turns.findLast((turn) => turn.seat === seat)?.move === "pass";
    return (
      <div key={seat} class={classes(`seat ${seat}`, { moving: seat === view.toMove })}>
        <span class="name">
          <b>{nameOf(seat)}</b> · {counted(cells.length, "tile")}
          {hasPassed && " · passed"}
        </span>
        <div class="hand">
          {cells.map(({ piece }, index) => (
            <Tile key={index} tile={piece} isUpright />
          ))}
        </div>
      </div>
    );
  };
  return (
    <div class="dominoes">
      {SEATS.slice(1).map(other)}
      <Line cells={view.rows[SEATS.length]?.cells ?? []} />
      <OwnHand {...props} />
    </div>
  );
}
