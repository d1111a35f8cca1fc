import notes from "@examples/learning/notes.tsv";
import spirals from "@examples/learning/spirals.csv";
import tennis from "@examples/learning/tennis.csv";
import type { TrainResponse } from "@proto/learning_pb";
import { useState } from "preact/hooks";
import { upload } from "@/api/blobs";
import { resultOf } from "@/api/client";
import { example, type UploadedInput } from "@/api/input";
import { AlgorithmChoice } from "@/ui/catalog";
import { Button, FileButton, Form, TextField } from "@/ui/controls";
import { ExampleSelect } from "@/ui/example_select";
import { FileOptions } from "@/ui/file_options";
import { dropTarget } from "@/ui/files";
import { Card, Notes } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { type Report, useEffectOf, useTask } from "@/ui/task";
import { learning, modelOf, type Training, trainCall, trainRequest } from "./calls";
import { Curves } from "./curves";
import { ModelActions } from "./model_actions";
import { ModelView } from "./model_view";
import { QualityView } from "./quality_view";
import { TABLE_FIELDS } from "./table_options";
import { TryRow } from "./try_row";

const AUTOMATIC = { label: "", learner: "", options: {}, reading: {} };
const TENNIS: Training = {
  ...AUTOMATIC,
  data: example("learning/tennis.csv", tennis),
  learner: "tree",
};
const EXAMPLES: Record<string, Training> = {
  "Tennis, by a tree": TENNIS,
  "Spirals, by a network": {
    ...AUTOMATIC,
    data: example("learning/spirals.csv", spirals),
    learner: "network",
    options: { layers: "128,128", epochs: "1500", rate: "0.001", members: "1" },
  },
  "Notes, by their words": { ...AUTOMATIC, data: example("learning/notes.tsv", notes) },
};

interface Trained {
  reply: TrainResponse;
  model: UploadedInput | undefined;
  reports: Report[];
}

function useTraining() {
  const task = useTask<Trained>("classify/trained");
  const [live, setLive] = useState<Report[]>([]);
  const train = (
    prepare: (signal: AbortSignal, report: (it: Report) => void) => Promise<Training> | Training,
  ) => {
    task.clear();
    setLive([]);
    task.run(async (signal, report) => {
      const training = await prepare(signal, report);
      let reports: Report[] = [];
      const reply = await resultOf(
        learning.streamTrain(trainRequest(training), { signal }),
        (progress) => {
          reports = [...reports, progress];
          setLive(reports);
          report(progress);
        },
      );
      return { reply, model: modelOf(reply, training.data), reports };
    });
  };
  return { task, train, reports: task.result?.reports ?? live };
}

export default function ClassifyPage() {
  const [training, update] = useStored("classify", TENNIS);
  const { task, train, reports } = useTraining();
  const pick = (next: Training) => {
    update(next);
    train(() => next);
  };
  const take = (file: File) =>
    train(async (signal, report) => {
      const data = await upload(file, signal, (share) =>
        report({
          phase: "uploading",
          figures: [{ name: "percent", value: Math.round(100 * share) }],
        }),
      );
      update({ ...AUTOMATIC, data });
      return { ...AUTOMATIC, data };
    });
  useEffectOf([], () => !task.result && "text" in training.data && train(() => training));
  const { reply, model } = task.result ?? {};

  return (
    <div class="columns narrow-first" {...dropTarget(take)}>
      <div class="stack">
        <Card title="Data">
          <div class="drop">
            <b>{training.data.name}</b>
            <span class="muted small">Drop a table or labelled texts here: CSV, TSV or ARFF.</span>
            <FileButton label="Choose a file" onFile={take} />
          </div>
          <Form onSubmit={() => train(() => training)}>
            <ExampleSelect
              examples={EXAMPLES}
              isShown={({ data }) => "text" in training.data && data.name === training.data.name}
              onPick={pick}
            />
            <AlgorithmChoice
              label="Learner"
              kind="learner"
              value={training.learner}
              options={training.options}
              onChange={(learner, options) => update({ learner, options })}
            />
            <TextField
              label="Column to predict"
              placeholder="The likeliest"
              value={training.label}
              onChange={(label) => update({ label })}
            />
            <FileOptions
              fields={TABLE_FIELDS}
              given={training.reading}
              onChange={(reading) => update({ reading })}
            />
            <Button type="submit" kind="primary" icon="play">
              Train
            </Button>
          </Form>
        </Card>

        {model && reply?.description && (
          <TryRow key={model.name} model={model} description={reply.description} />
        )}
      </div>
      <div class="stack">
        <Status task={task} doing="Training" />
        {reply && (
          <Card
            title={`Predicting ${reply.description?.label?.name ?? "nothing"}`}
            actions={model && <ModelActions key={model.sha256} model={model} />}
          >
            <p class="muted">{reply.description?.summary}</p>
            <Unsolved outcome={reply.outcome} why={model && "this is the best model so far"} />
            {reply.report && <QualityView report={reply.report} />}
            <Notes notes={reply.notes} />
          </Card>
        )}
        <Curves reports={reports} />
        {model && <ModelView model={model} />}
        <SameCall call={trainCall(training)} />
      </div>
    </div>
  );
}
