// Any game, as a player or a spectator sees it.
import type { View } from "@proto/arena_pb";
import type { ComponentType } from "preact";
import { Board as Backgammon } from "../play/backgammon/board";
import { Board as Checkers } from "../play/checkers";
import { Board as Connect4 } from "../play/connect4";
import type { BoardProps, Ply } from "../play/duel/game";
import { Board as Go } from "../play/go/board";
import { LegalMoves } from "../play/legal_moves";
import { Maze } from "../play/pacman/maze";
import { Board as TicTacToe } from "../play/tictactoe";

const Drawing = ({ state }: BoardProps) => <pre class="scroll">{state.drawing}</pre>;

const BOARDS: Record<string, ComponentType<BoardProps>> = {
  backgammon: Backgammon,
  checkers: Checkers,
  connect4: Connect4,
  go: Go,
  pacman: ({ state }) => <Maze position={state.position} heading="" />,
  tictactoe: TicTacToe,
};

interface Props {
  game: string;
  view: View;
  moves: string[];
  side?: number;
  /** Set while it is the user's turn. */
  onMove?(move: string): void;
}

// Only backgammon's board asks who moved, and there a roll is two digits.
const pliesOf = (moves: string[]): Ply[] =>
  moves.map((move) => ({ move, by: /^\d\d$/.test(move) ? "chance" : "player" }));

export function ArenaBoard({ game, view, moves, side = 0, onMove }: Props) {
  const state = view.board;
  if (!state) return null;
  const Board = BOARDS[game] ?? Drawing;
  const legal = onMove ? state.legalMoves.map(({ move }) => move) : [];
  return (
    <>
      <div class="table-top">
        <Board
          state={state}
          plies={pliesOf(moves)}
          side={state.players[side] ?? ""}
          legal={legal}
          hint={undefined}
          onMove={(move) => onMove?.(move)}
        />
      </div>
      {onMove && legal.length > 0 && (
        <LegalMoves legal={legal} isOpen={!BOARDS[game] || game === "pacman"} onMove={onMove} />
      )}
    </>
  );
}
