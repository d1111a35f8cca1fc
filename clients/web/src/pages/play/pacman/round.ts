// A round of Pacman: his move, and then each ghost's.
import { games, type Position } from "../calls";

export interface Ghost {
  x: number;
  y: number;
  heading: string;
  isScared: boolean;
}

/** Reads a position as docs/games/pacman.md describes it, with y from the top. */
export function readPosition(position: string) {
  const [layout = "", ...fields] = position.split(";");
  const rows = layout.split("/");
  const values = (name: string) =>
    fields
      .filter((field) => field.startsWith(`${name}=`))
      .map((field) => field.slice(name.length + 1));
  const ghosts = values("ghost").map((text): Ghost => {
    const [x, y, heading = "", scared] = text.split(",");
    return { x: Number(x), y: rows.length - 1 - Number(y), heading, isScared: Number(scared) > 0 };
  });
  const y = rows.findIndex((row) => row.includes("P"));
  const isCaught = fields.includes("caught");
  return {
    rows,
    ghosts,
    pacman: { x: rows[y]?.indexOf("P") ?? 0, y },
    score: Number(values("score")[0]),
    isPacmansTurn: values("turn")[0] === "0",
    isCaught,
    isOver: isCaught || !layout.includes("."),
  };
}

const OFFSETS: Record<string, [number, number]> = {
  North: [0, -1],
  South: [0, 1],
  East: [1, 0],
  West: [-1, 0],
};

/** The first of the wishes that no wall prevents. */
export function openWay(position: string, wishes: string[]) {
  const { rows, pacman } = readPosition(position);
  const isOpen = (way: string) => {
    const [x, y] = OFFSETS[way] ?? [0, 0];
    return rows[pacman.y + y]?.[pacman.x + x] !== "%";
  };
  return wishes.find(isOpen) ?? "Stop";
}

/** Without `move`, the server steers Pacman. */
export async function playRound(
  from: Position,
  move: string | undefined,
  level: number,
  signal: AbortSignal,
) {
  const choose = (position: Position) =>
    games.chooseMove({ position, player: { level } }, { signal });
  const first = move
    ? {
        move,
        position: (await games.apply({ position: from, moves: [move] }, { signal })).position,
      }
    : await choose(from);
  let { position } = first;
  for (
    let now = readPosition(position);
    !now.isOver && !now.isPacmansTurn;
    now = readPosition(position)
  ) {
    ({ position } = await choose({ ...from, position }));
  }
  return { position, heading: first.move };
}
