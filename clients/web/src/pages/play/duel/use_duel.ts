// The course of a game between the user and the server.

import { noSoonerThan } from "@/api/client";
import { load, save, useStored } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { games, moveRequest } from "../calls";
import type { StoredModel } from "../models";
import type { DuelGame, GameOptions, Ply } from "./game";

// An instant reply would hide the user's own move.
const LEAST_REPLY_MS = 350;

const keyOf = (game: string) => `play/${game}`;

/** Opens a game's board, with this model as the opponent. */
export function playAgainst(game: string, model: StoredModel) {
  save(keyOf(game), { ...load<object>(keyOf(game)), model });
  location.hash = `#/play/${game}`;
}

export function useDuel(game: DuelGame) {
  const [stored, update] = useStored(keyOf(game.name), {
    plies: [] as Ply[],
    side: game.players[0],
    level: game.level,
    options: {} as GameOptions,
    model: undefined as StoredModel | undefined,
  });
  const { plies, side, level, options } = stored;
  const opponent = game.refusesModel?.(options) ? undefined : stored.model;
  const positionAfter = (some: Ply[]) => ({
    game: game.name,
    options,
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
      const choosing = games.chooseMove(moveRequest(position, level, opponent), { signal });
      const { move } = await noSoonerThan(LEAST_REPLY_MS, choosing);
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
    game,
    opponent,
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
    restart: () => change({ plies: [] }),
    setOptions: (to: GameOptions) => {
      const isUnderWay = usersLast >= 0 && state?.payoff === undefined;
      // Even without a change, the controls must be drawn again to show what they did before.
      if (isUnderWay && !confirm("Leave this game for a new one?")) update({});
      else change({ options: to, plies: [] });
    },
    setModel: (to: StoredModel | undefined) => update({ model: to }),
    setLevel: (to: number) => update({ level: to }),
  };
}

export type Duel = ReturnType<typeof useDuel>;
