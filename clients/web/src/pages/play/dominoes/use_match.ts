// The course of a match. The whole position stays in this file; the page gets only the user's view.
import type { GameState } from "@proto/games_pb";
import { noSoonerThan } from "@/api/client";
import { useStored } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { games, moveRequest } from "../calls";

export const USER = "south";
/** In the order of play, and of a state's rows. */
export const SEATS = [USER, "east", "north", "west"];
const LEAST_TURN_MS = 550;

export const at = (position: string) => ({ game: "dominoes", position });

/** Who did what in this hand, from the last part of a position: "east: 5-5 5-2 pass". */
export function turnsOf({ position }: GameState) {
  const [, leader = "", moves = ""] = /([a-z]+):(.*)$/.exec(position) ?? [];
  return (moves.match(/\S+/g) ?? []).map((move, index) => ({
    move,
    seat: SEATS[(SEATS.indexOf(leader) + index) % SEATS.length] ?? "",
  }));
}

/** The first hand, or the one after a finished hand. */
async function deal(from: string, signal: AbortSignal) {
  let position = from;
  do {
    ({ position } = await games.chooseMove({ position: at(position) }, { signal }));
  } while (position.includes("deal"));
  return position;
}

export function useMatch() {
  const [{ whole, level }, update] = useStored("play/dominoes", { whole: "", level: 4 });
  const described = useQuery(
    async (signal) => {
      if (!whole) return undefined;
      return {
        whole,
        view: await games.describe({ position: at(whole), viewer: USER }, { signal }),
      };
    },
    [whole],
  );
  // The last view stays until the next one has come.
  const view = described.result?.view;
  const current = described.result?.whole === whole ? view : undefined;

  const moving = useTask<void>();
  const advance = (next: (signal: AbortSignal) => Promise<string>) =>
    moving.run(async (signal) => {
      const position = await next(signal);
      if (!signal.aborted) update({ whole: position });
    });
  const goOn = () => {
    if (!whole) return advance((signal) => deal("", signal));
    if (!current?.toMove || current.toMove === USER || current.automatic) return moving.clear();
    // The server cuts the position down to the mover's view before it searches.
    advance(async (signal) => {
      const choosing = games.chooseMove(moveRequest(at(whole), level), { signal });
      return (await noSoonerThan(LEAST_TURN_MS, choosing)).position;
    });
  };
  useEffectOf([whole, current], goOn);

  const isIdle = current !== undefined && !moving.isRunning;
  return {
    view,
    described,
    moving,
    level,
    /** What the user may play now. */
    legal: isIdle && current.toMove === USER ? current.legalMoves.map(({ move }) => move) : [],
    play: (move: string) =>
      advance(
        async (signal) =>
          (await games.apply({ position: at(whole), moves: [move] }, { signal })).position,
      ),
    nextHand:
      isIdle && current.automatic ? () => advance((signal) => deal(whole, signal)) : undefined,
    goOn,
    restart: () => update({ whole: "" }),
    setLevel: (to: number) => update({ level: to }),
  };
}
