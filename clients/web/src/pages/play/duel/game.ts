// What a game for two provides in order to be played on a `DuelPage`.
import type { GameState } from "@proto/games_pb";
import type { ComponentType } from "preact";

/** A move, and who made it: a player's name or "chance". */
export interface Ply {
  move: string;
  by: string;
}

export interface BoardProps {
  state: GameState;
  /** The moves that led to it. */
  plies: Ply[];
  /** The user's player. */
  side: string;
  /** What the user may play now; empty when it is not their turn. */
  legal: string[];
  hint: string | undefined;
  onMove(move: string): void;
}

export interface DuelGame {
  /** As the server calls it. */
  name: string;
  players: [string, string];
  Board: ComponentType<BoardProps>;
  level: number;
  /** How to move, in a sentence. */
  help: string;
  /** Sets of the game's options, by what to call them. The first is the default. */
  variants?: Record<string, Record<string, string>>;
}
