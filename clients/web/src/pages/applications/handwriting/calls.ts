// What the page asks of HandwritingService.
import { HandwritingService } from "@proto/handwriting_pb";
import { clientOf } from "@/api/client";
import { callOf, NEEDS_SERVER, option, pathOf } from "@/api/commands";
import { type Input, sourceOf, type UploadedInput } from "@/api/input";
import { allReferences, ofKind } from "@/api/stored_models";

export const handwriting = clientOf(HandwritingService);

/** A name on the server, which is empty for the built-in model, or a model that the page made. */
export type Model = string | UploadedInput;

export interface Correction {
  label: string;
  ink: number[];
}

function modelSource(model: Model) {
  if (typeof model !== "string") return sourceOf(model);
  return model ? { content: { case: "stored" as const, value: { name: model } } } : undefined;
}

/** The names whose newest version reads handwriting. */
export async function listNames(signal: AbortSignal) {
  const newest = new Map((await allReferences(signal)).map((it) => [it.name, it]));
  const models = await ofKind("apps/handwriting", [...newest.values()], ({ name }) =>
    handwriting.readHandwriting({ model: modelSource(name), drawings: [{}] }, { signal }),
  );
  return models.map(({ name }) => name);
}

const modelWords = (model: Model) =>
  option("model", typeof model === "string" ? model : pathOf(model.name));

function needsOf(model: Model, data: Input) {
  if (typeof model !== "string") return "Download the model first.";
  if (model) return NEEDS_SERVER;
  return "text" in data ? undefined : `Run it in the folder of ${data.name}.`;
}

export const readRequest = (model: Model, data: Input) => ({
  model: modelSource(model),
  data: sourceOf(data),
  includePictures: true,
});

export const readCall = (model: Model, data: Input) =>
  callOf(
    HandwritingService.method.readHandwriting,
    readRequest(model, data),
    ["handwriting", "read", data, ...modelWords(model)],
    needsOf(model, data),
  );

export async function teach(
  model: Model,
  corrections: Correction[],
  rate: number,
  signal: AbortSignal,
) {
  const text = corrections.map(({ label, ink }) => `${label},${ink}\n`).join("");
  const data = sourceOf({ name: "corrections", text });
  return handwriting.teachHandwriting({ model: modelSource(model), data, rate }, { signal });
}
