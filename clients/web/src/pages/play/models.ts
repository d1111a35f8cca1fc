// The user's trained evaluators on the server.
import { Code, ConnectError } from "@connectrpc/connect";
import { ArtifactService, type Reference } from "@proto/artifacts_pb";
import { GameTrainingService } from "@proto/game_training_pb";
import { allPages, clientOf } from "@/api/client";
import { load, save } from "@/ui/stored";

export const gameTraining = clientOf(GameTrainingService);

export interface StoredModel {
  name: string;
  version: bigint;
}

const MOST_TRIED = 30;

export const modelText = ({ name, version }: StoredModel) => `${name}@${version}`;

export const modelSource = ({ name, version }: StoredModel) => ({
  content: { case: "stored" as const, value: { name, version } },
});

/** A name does not say what it holds, so the server is asked, once for each file. */
async function plays(game: string, reference: Reference, signal: AbortSignal) {
  const key = `play/${game}/takes/${reference.sha256}`;
  const known = load<boolean>(key);
  if (known !== undefined) return known;
  let fits = true;
  try {
    await gameTraining.describeGameModel({ game, model: modelSource(reference) }, { signal });
  } catch (error) {
    if (ConnectError.from(error).code !== Code.InvalidArgument) throw error;
    fits = false;
  }
  save(key, fits);
  return fits;
}

/** The game's models among the newest stored files, the newest first. */
export async function listModels(game: string, signal: AbortSignal) {
  const pages = await allPages((page) =>
    clientOf(ArtifactService).listReferences(page, { signal }),
  );
  const newest = pages.flatMap(({ references }) => references).slice(-MOST_TRIED);
  const models: StoredModel[] = [];
  for (const reference of newest.reverse()) {
    const { name, version } = reference;
    if (await plays(game, reference, signal)) models.push({ name, version });
  }
  return models;
}
