// What the game pages ask of GameService.
import { GameService } from "@proto/games_pb";
import { clientOf } from "@/api/client";
import { callOf, NEEDS_SERVER, option, pairs, repeated } from "@/api/commands";
import { useQuery } from "@/ui/task";
import { modelSource, modelText, type StoredModel } from "./models";

export const games = clientOf(GameService);

export interface Position {
  game: string;
  options?: Record<string, string>;
  position?: string;
  moves?: string[];
}

export const positionWords = ({ game, options = {}, position, moves = [] }: Position) => [
  game,
  ...pairs("option", options),
  ...option("position", position),
  ...repeated("move", moves),
];

export const moveRequest = (position: Position, level: number, model?: StoredModel) => ({
  position,
  player: { level },
  model: model && modelSource(model),
});

export const moveCall = (position: Position, level: number, model?: StoredModel) =>
  callOf(
    GameService.method.chooseMove,
    moveRequest(position, level, model),
    [
      "game",
      "move",
      ...positionWords(position),
      ...option("level", level),
      ...option("model", model && modelText(model)),
    ],
    model && NEEDS_SERVER,
  );

/** What the server lists; nothing until it has answered. */
export function useGames() {
  const list = useQuery((signal) => games.listGames({}, { signal }), []);
  return (list.result?.games ?? []).map((game) => ({ ...game, name: game.rules?.name ?? "" }));
}

export const useGame = (game: string) => useGames().find(({ name }) => name === game);
