import { EditorView } from "@codemirror/view";
import casino from "@examples/sequences/casino.json";
import rolls from "@examples/sequences/casino.txt";
import umbrella from "@examples/sequences/umbrella.json";
import days from "@examples/sequences/umbrella.txt";
import {
  SequenceService,
  SequenceLayout_Split as Split,
  InferHmmRequest_Task as Task,
} from "@proto/sequences_pb";
import { clientOf } from "@/api/client";
import { callOf, option, repeated } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { Switch } from "@/ui/controls";
import { Editor } from "@/ui/editor";
import { dataLanguage } from "@/ui/editor_theme";
import { ExampleSelect } from "@/ui/example_select";
import { FileOptions, type Given } from "@/ui/file_options";
import { isSolved, listIn } from "@/ui/format";
import { Card, Notes } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { Workbench } from "@/ui/workbench";
import { PosteriorsView } from "./posteriors_view";

const sequences = clientOf(SequenceService);
const EXAMPLES = {
  Casino: {
    model: example("sequences/casino.json", casino),
    observations: example("sequences/casino.txt", rolls),
  },
  Umbrella: {
    model: example("sequences/umbrella.json", umbrella),
    observations: example("sequences/umbrella.txt", days),
  },
};
const QUESTIONS = {
  Smoothed: { task: Task.SMOOTH, command: "smooth", help: "given the whole sequence" },
  Filtered: { task: Task.FILTER, command: "filter", help: "given the observations up to it" },
};
type Question = keyof typeof QUESTIONS;

const SPLITS: Record<string, Split> = {
  lines: Split.LINES,
  blank: Split.BLANK_LINES,
  none: Split.NONE,
};
const FIELDS = { "--column": "NAME, …", "--split": Object.keys(SPLITS), "--header": ["yes", "no"] };
type Reading = Given<typeof FIELDS>;

const layoutOf = (reading: Reading) => ({
  columns: listIn(reading["--column"]),
  split: SPLITS[reading["--split"] ?? ""] ?? Split.UNSPECIFIED,
  ...(reading["--header"] && { hasHeader: reading["--header"] === "yes" }),
});

const wordsOf = (reading: Reading) => [
  ...repeated("column", listIn(reading["--column"])),
  ...option("split", reading["--split"]),
  ...option("header", reading["--header"]),
];

export default function HmmPage() {
  const [{ model, observations, question, reading }, update] = useStored("infer/hmm", {
    ...EXAMPLES.Casino,
    question: "Smoothed" as Question,
    reading: {} as Reading,
  });
  const { task, command, help } = QUESTIONS[question];
  const layout = layoutOf(reading);
  const query = useQuery(
    async (signal) => {
      const files = {
        model: await sendable(model, signal),
        observations: await sendable(observations, signal),
        layout,
      };
      const reply = await sequences.inferHmm({ ...files, task }, { signal });
      const { path } = await sequences.inferHmm({ ...files, task: Task.DECODE }, { signal });
      return { ...reply, path };
    },
    [model, observations, task, reading],
    300,
  );
  const reply = query.result;
  const failed = reply?.failedStep;
  const call = callOf(
    SequenceService.method.inferHmm,
    { model: sourceOf(model), observations: sourceOf(observations), layout, task },
    ["hmm", command, model, observations, ...wordsOf(reading)],
  );

  const controls = (
    <>
      <ExampleSelect
        examples={EXAMPLES}
        isShown={(it) => it.model.text === model.text && it.observations.text === observations.text}
        onPick={(files) => update({ ...files, reading: {} })}
      />
      <FileOptions fields={FIELDS} given={reading} onChange={(reading) => update({ reading })} />
    </>
  );
  return (
    <Workbench
      controls={controls}
      inputs={
        <>
          <Editor
            label="Model"
            input={model}
            language={dataLanguage}
            onChange={(model) => update({ model })}
          />
          <div class="short">
            <Editor
              label="Observations"
              input={observations}
              language={EditorView.lineWrapping}
              onChange={(observations) => update({ observations })}
            />
          </div>
        </>
      }
    >
      <Card
        title="Posteriors over time"
        actions={
          <Switch
            label="Question"
            choices={["Smoothed", "Filtered"]}
            value={question}
            onChange={(question) => update({ question })}
          />
        }
      >
        <p class="muted">Each step's hidden state, {help}.</p>
        <Status task={query} doing="Inferring" />
        {reply && (
          <>
            <Unsolved
              outcome={reply.outcome}
              why={failed && `step ${failed.step} of sequence ${failed.sequence} is impossible`}
            />
            {isSolved(reply.outcome) && <PosteriorsView reply={reply} />}
            <Notes notes={reply.notes} />
          </>
        )}
      </Card>
      <SameCall call={call} />
    </Workbench>
  );
}
