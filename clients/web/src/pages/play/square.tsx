// The places on a board.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { classes } from "@/ui/classes";
import "./square.css";

export interface SquareProps {
  label: string;
  /** Absent where a click would mean nothing. */
  onClick: (() => void) | false | undefined;
  /** Further classes, such as `hinted` and `last`. */
  looks: Record<string, unknown>;
  /** By default, whether it can be clicked. */
  isTabStop?: boolean;
  onFocus?(): void;
  children?: ComponentChildren;
}

/** It is never disabled, so that it keeps the focus while the server moves. */
export const Square = ({ label, onClick, looks, isTabStop, onFocus, children }: SquareProps) => (
  <button
    type="button"
    class={classes("square", { ...looks, legal: onClick })}
    aria-label={label}
    aria-disabled={!onClick}
    tabIndex={(isTabStop ?? onClick) ? 0 : -1}
    onClick={onClick || undefined}
    onFocus={onFocus}
  >
    {children}
  </button>
);

const STEPS: Record<string, [down: number, across: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** Rows of squares. The Tab key stops at only one, and the arrow keys go on from there. */
export function SquareGrid({ look, rows }: { look: string; rows: SquareProps[][] }) {
  const columns = rows[0]?.length ?? 1;
  const [focused, setFocused] = useState(-1);
  const squares = rows.flat();
  const middle = Math.floor(rows.length / 2) * columns + Math.floor(columns / 2);
  const stop = squares[focused] ? focused : middle;
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const step = STEPS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const [row, column] = [Math.floor(stop / columns) + step[0], (stop % columns) + step[1]];
    const next = rows[row]?.[column] && event.currentTarget.children[row * columns + column];
    if (next instanceof HTMLElement) next.focus();
  };
  return (
    <fieldset
      class={`board grid ${look}`}
      style={{ "--columns": columns }}
      aria-label="Squares"
      onKeyDown={move}
    >
      {squares.map((square, index) => (
        <Square
          key={index}
          {...square}
          isTabStop={index === stop}
          onFocus={() => setFocused(index)}
        />
      ))}
    </fieldset>
  );
}
