// The course of a game between the user and the server.

import { sleep } from "@/api/client";
import { useStored } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { games } from "../calls";
import type { DuelGame, Ply } from "./game";

// An instant reply would hide the user's own move.
const LEAST_REPLY_MS = 350;

export function useDuel(game: DuelGame) {
  const [stored, update] = useStored(`play/${game.name}`, {
    plies: [] as Ply[],
    side: game.players[0],
    level: game.level,
    variant: Object.keys(game.variants ?? {})[0] ?? "",
  });
  const { plies, side, level, variant } = stored;
  const positionAfter = (some: Ply[]) => ({
    game: game.name,
    options: game.variants?.[variant] ?? {},
    moves: some.map(({ move }) => move),
  });
  const position = positionAfter(plies);

  const described = useQuery(
    async (signal) => ({ plies, state: await games.describe({ position }, { signal }) }),
    [plies],
  );
  // The last board stays in view until the next one has come.
  const state = described.result?.plies === plies ? described.result.state : undefined;
  const isUsersTurn = state?.toMove === side;
  const play = (move: string) => update({ plies: [...plies, { move, by: state?.toMove ?? "" }] });

  const thinking = useTask<void>();
  const think = () =>
    thinking.run(async (signal) => {
      const choosing = games.chooseMove({ position, player: { level } }, { signal });
      const [{ move }] = await Promise.all([choosing, sleep(LEAST_REPLY_MS)]);
      if (!signal.aborted) play(move);
    });
  useEffectOf([state, side], () => (state?.toMove && !isUsersTurn ? think() : thinking.clear()));

  const change = (to: Partial<typeof stored>) => {
    thinking.clear();
    update(to);
  };
  const usersLast = plies.findLastIndex(({ by }) => by === side);
  return {
    ...stored,
    position,
    positionAfter,
    described,
    state,
    isUsersTurn,
    thinking,
    think,
    play,
    undo: usersLast < 0 ? undefined : () => change({ plies: plies.slice(0, usersLast) }),
    setSide: (to: string) => change({ side: to }),
    restart: (to?: { variant: string }) => change({ ...to, plies: [] }),
    setLevel: (to: number) => update({ level: to }),
  };
}

export type Duel = ReturnType<typeof useDuel>;
