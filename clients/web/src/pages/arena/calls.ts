// What the pages ask of ArenaService, and its words.
import {
  type ArenaGame,
  ArenaGame_Forfeit,
  ArenaService,
  type Standings,
  type Tournament,
  Tournament_State,
} from "@proto/arena_pb";
import { allPages, clientOf } from "@/api/client";
import { csvOf } from "@/ui/csv";
import { number } from "@/ui/format";

export const arena = clientOf(ArenaService);

export const addressOf = (tournament: string, game?: number) =>
  `#/arena/all/${tournament}${game ? `/${game}` : ""}`;

export const hasEnded = (tournament?: Tournament) =>
  (tournament?.state ?? 0) >= Tournament_State.FINISHED;

const FORFEITS: Record<ArenaGame_Forfeit, string> = {
  [ArenaGame_Forfeit.UNSPECIFIED]: "",
  [ArenaGame_Forfeit.TIME]: "ran out of time",
  [ArenaGame_Forfeit.ABSENT]: "was not connected",
  [ArenaGame_Forfeit.ILLEGAL_MOVES]: "sent three illegal moves",
  [ArenaGame_Forfeit.RESIGNED]: "resigned",
  [ArenaGame_Forfeit.FAULT]: "could not move",
};

export const sidesText = ({ sides }: ArenaGame) => sides.map(({ entrant }) => entrant).join(" – ");

export function resultText({ sides, finished, begun }: ArenaGame) {
  if (!finished) return begun ? "Being played" : "Not begun";
  if (sides.length === 1) return "A bye";
  const reasons = sides.flatMap((it) =>
    it.forfeit ? `${it.entrant} ${FORFEITS[it.forfeit]}` : [],
  );
  return [sides.map(({ points }) => number(points)).join(" – "), ...reasons].join("; ");
}

export const standingsCsv = ({ rows }: Standings) =>
  csvOf([
    "rank entrant points games wins draws losses forfeits buchholz rating margin".split(" "),
    ...rows.map((row) => [
      row.rank || "",
      row.entrant,
      ...[row.points, row.games, row.wins, row.draws, row.losses, row.forfeits, row.buchholz],
      ...[row.rating, row.ratingMargin].map(Math.round),
    ]),
  ]);

export async function allRecords(tournament: string, signal: AbortSignal) {
  const pages = await allPages((page) =>
    arena.listArenaGames({ ...page, tournament, includeRecords: true }, { signal }),
  );
  return pages.flatMap(({ games }) => games.flatMap(({ record }) => record || [])).join("\n");
}
