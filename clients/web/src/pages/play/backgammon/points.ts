import type { GameState } from "@proto/games_pb";
import { BAR, OFF, type Points } from "./turn";

/** The server numbers the points for whoever is on roll; this numbers them for `side`. */
export function pointsOf({ rows }: GameState, side: string, isOnRoll: boolean): Points {
  const points: Points = { own: Array(26).fill(0), other: Array(26).fill(0) };
  for (const { name, piece, count } of rows.flatMap(({ cells }) => cells)) {
    if (count === 0) continue;
    const isOwn = piece === side;
    const outside = { bar: BAR, off: OFF }[name];
    const isAsNumbered = outside === undefined ? isOnRoll : isOwn;
    const point = outside ?? Number(name);
    points[isOwn ? "own" : "other"][isAsNumbered ? point : 25 - point] = count;
  }
  return points;
}

/** The moves that a roll such as "31" allows. */
export function diceOf(roll: string) {
  const dice = [...roll].map(Number);
  return dice[0] === dice[1] ? [...dice, ...dice] : dice;
}
