// What the page asks of LearningService.
import { LearningService, type TrainResponse } from "@proto/learning_pb";
import { clientOf } from "@/api/client";
import { callOf, option, pairs, pathOf } from "@/api/commands";
import { type Input, sourceOf, type UploadedInput } from "@/api/input";
import { type Reading, tableSettings, tableWords } from "./table_options";

export const learning = clientOf(LearningService);

export interface Training {
  data: Input;
  label: string;
  learner: string;
  options: Record<string, string>;
  reading: Reading;
}

export const trainRequest = ({ data, label, learner, options, reading }: Training) => ({
  data: sourceOf(data),
  settings: { label, learner, options, ...tableSettings(reading) },
});

export const trainCall = (training: Training) =>
  callOf(
    LearningService.method.train,
    trainRequest(training),
    [
      "train",
      training.data,
      ...option("label", training.label),
      ...option("learner", training.learner),
      ...pairs("option", training.options),
      ...tableWords(training.reading),
    ],
    "text" in training.data ? undefined : `Run it in the folder of ${training.data.name}.`,
  );

/** The model of a reply, named after its data. */
export const modelOf = (
  { model }: Pick<TrainResponse, "model">,
  data: Input,
): UploadedInput | undefined =>
  model && { name: `${data.name.replace(/\..*/, "") || "my"}.model`, sha256: model.sha256 };

export const classifyRequest = (model: UploadedInput, cells: Record<string, string>) => ({
  model: sourceOf(model),
  rows: [{ cells }],
});

export const classifyCall = (model: UploadedInput, cells: Record<string, string>) =>
  callOf(
    LearningService.method.classify,
    classifyRequest(model, cells),
    ["classify", pathOf(model.name), ...pairs("value", cells), "--probabilities"],
    "Download the model first; or, to use the server, keep it there.",
  );
