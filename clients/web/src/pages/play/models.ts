// The user's trained evaluators on the server.
import { GameTrainingService } from "@proto/game_training_pb";
import { clientOf } from "@/api/client";
import { allReferences, ofKind } from "@/api/stored_models";

export const gameTraining = clientOf(GameTrainingService);

export interface StoredModel {
  name: string;
  version: bigint;
}

export const modelText = ({ name, version }: StoredModel) => `${name}@${version}`;

export const modelSource = ({ name, version }: StoredModel) => ({
  content: { case: "stored" as const, value: { name, version } },
});

/** The game's models among the newest stored files, the newest first. */
export async function listModels(game: string, signal: AbortSignal): Promise<StoredModel[]> {
  const models = await ofKind(`play/${game}`, await allReferences(signal), (reference) =>
    gameTraining.describeGameModel({ game, model: modelSource(reference) }, { signal }),
  );
  return models.map(({ name, version }) => ({ name, version }));
}
