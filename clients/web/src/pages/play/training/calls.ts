// What the page asks of GameTrainingService.
import { GameTrainingService } from "@proto/game_training_pb";
import { callOf, NEEDS_SERVER, option, pairs } from "@/api/commands";
import { withoutEmpty } from "@/ui/catalog";

export interface Course {
  game: string;
  name: string;
  encoding: string;
  /** The level of the curve's opponent; empty for the game's own choice. */
  opponent: string;
  /** Of the trainer. */
  options: Record<string, string>;
}

export const nameOf = ({ name, game }: Course) => name.trim() || `my-${game}`;

export const trainRequest = (course: Course) => ({
  start: { game: course.game },
  name: nameOf(course),
  encoding: course.encoding,
  options: withoutEmpty(course.options),
  opponent: course.opponent ? { level: Number(course.opponent) } : undefined,
});

export const trainCall = (course: Course) =>
  callOf(
    GameTrainingService.method.trainGame,
    trainRequest(course),
    [
      "game",
      "train",
      course.game,
      ...option("encoding", course.encoding),
      ...pairs("set", withoutEmpty(course.options)),
      ...option("opponent", course.opponent && `level=${course.opponent}`),
      ...option("out", nameOf(course)),
    ],
    NEEDS_SERVER,
  );
