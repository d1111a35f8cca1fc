// What the game pages ask of GameService.
import { GameService } from "@proto/games_pb";
import { clientOf } from "@/api/client";
import { callOf, option, pairs } from "@/api/commands";
import { range } from "@/ui/format";
import { useQuery } from "@/ui/task";

export const games = clientOf(GameService);

export interface Position {
  game: string;
  options: Record<string, string>;
  position?: string;
  moves?: string[];
}

export const moveCall = (position: Position, level: number) =>
  callOf(GameService.method.chooseMove, { position, player: { level } }, [
    "game",
    "move",
    position.game,
    ...pairs("option", position.options),
    ...option("position", position.position),
    ...(position.moves ?? []).flatMap((move) => option("move", move)),
    ...option("level", level),
  ]);

/** The game's levels, as choices. */
export function useLevels(game: string) {
  const list = useQuery((signal) => games.listGames({}, { signal }), []);
  const levels = list.result?.games.find(({ rules }) => rules?.name === game)?.levels ?? 0;
  return range(levels).map((index) => String(index + 1));
}
