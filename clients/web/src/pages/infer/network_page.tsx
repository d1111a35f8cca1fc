import burglary from "@examples/networks/burglary.bif";
import sprinkler from "@examples/networks/sprinkler.net";
import { InferenceService } from "@proto/inference_pb";
import { callOf, option, pairs } from "@/api/commands";
import { example, sourceOf } from "@/api/input";
import { AlgorithmChoice } from "@/ui/catalog";
import { FileWorkbench } from "@/ui/file_workbench";
import { useStored } from "@/ui/stored";
import { TraceCard } from "@/ui/trace_viewer";
import { evidenceWords } from "./evidence";
import { NetworkView, usePosteriors } from "./network_view";

const MOST_BESIDE_EDITOR = 12;
const EXAMPLES = {
  Burglary: example("networks/burglary.bif", burglary),
  Sprinkler: example("networks/sprinkler.net", sprinkler),
};

export default function NetworkPage() {
  const [question, update] = useStored("infer/network", {
    file: EXAMPLES.Burglary,
    algorithm: "",
    options: {} as Record<string, string>,
    observed: [{ variable: "JohnCalls", state: "true" }],
  });
  const { file, algorithm, options } = question;
  const posteriors = usePosteriors(question);
  const { described, evidence, inferred } = posteriors;
  const call = callOf(
    InferenceService.method.infer,
    { network: sourceOf(file), evidence, algorithm, options },
    [
      "infer",
      file,
      ...evidenceWords(evidence),
      ...option("algorithm", algorithm),
      ...pairs("option", options),
    ],
  );
  const network = described.result?.network;
  const reply = inferred.result;

  const controls = (
    <AlgorithmChoice
      label="Algorithm"
      kind="inference"
      value={algorithm}
      options={options}
      onChange={(algorithm, options) => update({ algorithm, options })}
    />
  );
  return (
    <FileWorkbench
      controls={controls}
      label="Network"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update(file.path ? { file, observed: [] } : { file })}
      call={call}
      isWide={(network?.variables.length ?? 0) > MOST_BESIDE_EDITOR}
    >
      <NetworkView {...posteriors} onObserve={(observed) => update({ observed })} />
      {network && reply && <TraceCard title={`Steps of ${reply.algorithm}`} trace={reply.trace} />}
    </FileWorkbench>
  );
}
