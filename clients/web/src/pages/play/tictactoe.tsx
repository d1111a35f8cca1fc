import { DuelPage } from "./duel/duel_page";
import type { BoardProps, DuelGame } from "./duel/game";
import { Square } from "./duel/square";
import "./tictactoe.css";

function Board({ state, plies, legal, hint, onMove }: BoardProps) {
  return (
    <div class="board tictactoe" style={{ "--columns": state.rows[0]?.cells.length }}>
      {state.rows
        .flatMap(({ cells }) => cells)
        .map(({ name, piece }) => (
          <Square
            key={name}
            label={`${name} ${piece}`.trim()}
            looks={{ hinted: name === hint, last: name === plies.at(-1)?.move }}
            onClick={legal.includes(name) && (() => onMove(name))}
          >
            {piece && (
              <svg class={piece} viewBox="0 0 20 20" aria-hidden="true">
                {piece === "x" ? (
                  <path d="M5 5l10 10M15 5L5 15" />
                ) : (
                  <circle cx="10" cy="10" r="5.5" />
                )}
              </svg>
            )}
          </Square>
        ))}
    </div>
  );
}

const TICTACTOE: DuelGame = {
  name: "tictactoe",
  players: ["x", "o"],
  Board,
  level: 3,
  help: "Pick an empty square.",
  variants: {
    "3 × 3": {},
    "6 × 6, four in a line": { m: "6", n: "6", k: "4" },
    "15 × 15, five in a line": { m: "15", n: "15", k: "5" },
  },
};

export default () => <DuelPage game={TICTACTOE} />;
