import geyser from "@examples/learning/geyser.csv";
import {
  type FitMixtureResponse_Component as Component,
  type FitMixtureResponse,
  MixtureService,
} from "@proto/mixtures_pb";
import { clientOf, resultOf } from "@/api/client";
import { callOf, pairs } from "@/api/commands";
import { example, sendable, sourceOf, type UploadedInput } from "@/api/input";
import { AlgorithmOptions, useAlgorithms } from "@/ui/catalog";
import { Button } from "@/ui/controls";
import { FileOptions } from "@/ui/file_options";
import { FileWorkbench } from "@/ui/file_workbench";
import { saveFile } from "@/ui/files";
import { counted, number, percent } from "@/ui/format";
import { Card, Figures, Notes, Table } from "@/ui/layout";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery, useTask } from "@/ui/task";
import { modelOf } from "./calls";
import { Densities } from "./densities";
import { ModelActions } from "./model_actions";
import { type Reading, TABLE_FIELDS, tableSettings, tableWords } from "./table_options";

const mixtures = clientOf(MixtureService);
const EXAMPLES = { Geyser: example("learning/geyser.csv", geyser) };

const meansOf = ({ nodes }: Component) =>
  nodes.map(({ name, mean }) => `${name} ${number(mean)}`).join(", ");

function Result({ reply, model }: { reply: FitMixtureResponse; model: UploadedInput }) {
  const { components, logLikelihoods } = reply;
  const sampling = useTask<void>();
  const sample = () =>
    sampling.run(async (signal) => {
      const { csv } = await mixtures.sampleMixture({ model: sourceOf(model) }, { signal });
      saveFile("synthetic.csv", csv);
    });
  return (
    <>
      <Card title="The mixture" actions={<ModelActions key={model.sha256} model={model} />}>
        <Figures
          figures={{
            "Log likelihood": number(logLikelihoods.at(-1) ?? 0),
            BIC: number(reply.bic),
            Parameters: number(reply.parameters),
          }}
        />
        <Notes notes={reply.notes} />
        <div class="row">
          <Button icon="download" onClick={sample}>
            Synthetic rows
          </Button>
        </div>
        <Status task={sampling} doing="Sampling" />
      </Card>
      {components.length > 0 && (
        <Card title={counted(components.length, "component")}>
          <Densities components={components} />
          <Table
            rows={components}
            columns={{
              Component: ({ label }) => label,
              Weight: ({ weight }) => percent(weight),
              Means: meansOf,
            }}
          />
        </Card>
      )}
    </>
  );
}

export default function MixturePage() {
  const [{ file, options, reading }, update] = useStored("classify/mixture", {
    file: EXAMPLES.Geyser,
    options: {} as Record<string, string>,
    reading: {} as Reading,
  });
  const learner = useAlgorithms("learner").find(({ name }) => name === "mixture");
  const settings = { options, ...tableSettings(reading) };
  const task = useQuery(
    async (signal, report) => {
      const request = { settings, data: await sendable(file, signal) };
      return resultOf(mixtures.streamFitMixture(request, { signal }), report);
    },
    [file, options, reading],
    500,
  );
  const reply = task.result;
  const model = reply && modelOf(reply, file);
  const call = callOf(MixtureService.method.fitMixture, { settings, data: sourceOf(file) }, [
    "mixture",
    "fit",
    file,
    ...pairs("option", options),
    ...tableWords(reading),
  ]);
  return (
    <FileWorkbench
      controls={
        <>
          <AlgorithmOptions
            algorithm={learner}
            values={options}
            onChange={(options) => update({ options })}
          />
          <FileOptions
            fields={TABLE_FIELDS}
            given={reading}
            onChange={(reading) => update({ reading })}
          />
        </>
      }
      label="Table"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update(file.path ? { file, reading: {} } : { file })}
      call={call}
    >
      <Status task={task} doing="Learning" />
      {reply && <Unsolved outcome={reply.outcome} why={model && "this is the best model so far"} />}
      {reply && model && <Result reply={reply} model={model} />}
    </FileWorkbench>
  );
}
