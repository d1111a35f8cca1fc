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

export type GameOptions = Record<string, string>;

export interface OptionsProps {
  options: GameOptions;
  /** Starts a new game. */
  onChange(options: GameOptions): void;
}

export interface DuelGame {
  /** As the server calls it. */
  name: string;
  players: [string, string];
  Board: ComponentType<BoardProps>;
  level: number;
  /** How to move, in a sentence. */
  help: string;
  /** Controls for the game's options, of which none is set at first. */
  Options?: ComponentType<OptionsProps>;
  /** What belongs under the board, such as a score. */
  Footer?: ComponentType<BoardProps>;
  /** Why a trained model cannot play with these options, if it cannot. */
  refusesModel?(options: GameOptions): string | undefined;
  /** How many times the usual nodes an evaluation needs. */
  effort?: bigint;
  /** Of a file with the game's record. */
  extension?: string;
}
