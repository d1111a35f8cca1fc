// A match of simultaneous throws between the user and the predictor.
import { PredictionService } from "@proto/prediction_pb";
import { clientOf } from "@/api/client";
import { callOf, option } from "@/api/commands";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";

export const CONTESTS = {
  rps: {
    title: "Rock-paper-scissors",
    throws: { R: "Rock", P: "Paper", S: "Scissors" },
    help: "Pick one, or press R, P or S. By luck alone, Lyceum would win as often as you.",
  },
  pennies: {
    title: "Penny matching",
    throws: { H: "Heads", T: "Tails" },
    help: "Pick one, or press H or T. Lyceum wins if it matches you, which luck does half the time.",
  },
  grid: {
    title: "4 × 4 grid",
    throws: {},
    help: "Pick a cell. Lyceum wins if it names that cell, which luck does once in 16 times.",
  },
  walk: {
    title: "4 × 4 grid, step by step",
    throws: {},
    help: "Pick a cell beside your last. Lyceum wins if it names that cell.",
  },
};
export type Contest = keyof typeof CONTESTS;

export const throwText = (contest: Contest, sign: string) =>
  (CONTESTS[contest].throws as Record<string, string>)[sign] ?? sign;

// With the server's fixed seed, a match that was won once could be won again by rote.
const newMatch = () => ({ throws: [] as string[], seed: Math.floor(Math.random() * 1e9) });

export function useThrows() {
  const [stored, update] = useStored("play/prediction", {
    contest: "rps" as Contest,
    predictor: "",
    ...newMatch(),
  });
  const { contest, predictor, throws, seed } = stored;
  const adjacent = contest === "walk";
  const game = adjacent ? "grid" : contest;
  const requestFor = (...matches: string[][]) => ({
    game,
    adjacent,
    predictor,
    matches: matches.map((match) => ({ opponent: match.join("") })),
    run: { seed: BigInt(seed) },
  });
  const predicted = useQuery(
    async (signal) => {
      const request = requestFor(throws, throws.slice(0, -1));
      const reply = await clientOf(PredictionService).predictThrows(request, { signal });
      const [now, before] = reply.matches;
      if (!now || !before) throw new Error("The server is too busy to predict.");
      const answers = now.played.match(/[A-Z]\d?/g) ?? [];
      const rounds = throws.map((own, index) => ({ own, answer: answers[index] ?? "" }));
      return { seed, now, before, rounds };
    },
    [throws],
  );
  const call = callOf(PredictionService.method.predictThrows, requestFor(throws), [
    "game",
    "predict",
    game,
    "--sequence",
    throws.join(""),
    adjacent && "--adjacent",
    ...option("predictor", predictor),
    ...option("seed", seed),
    "--table",
  ]);
  return {
    ...stored,
    predicted,
    /** After all the rounds that the server has seen, and before the last of them. */
    outlook: predicted.result?.seed === seed ? predicted.result : undefined,
    call,
    play: (sign: string) => update({ throws: [...throws, sign] }),
    restart: (change?: { contest?: Contest; predictor?: string }) =>
      update({ ...change, ...newMatch() }),
  };
}

export type Throws = ReturnType<typeof useThrows>;
