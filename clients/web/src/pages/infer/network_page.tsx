import burglary from "@examples/networks/burglary.bif";
import sprinkler from "@examples/networks/sprinkler.net";
import { Outcome } from "@proto/common_pb";
import { InferenceService } from "@proto/inference_pb";
import { clientOf } from "@/api/client";
import { callOf, option, pairs } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { AlgorithmSelect, useAlgorithms } from "@/ui/catalog";
import { Button } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { isSolved } from "@/ui/format";
import { Card, Notice } from "@/ui/layout";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceViewer } from "@/ui/trace_viewer";
import { NetworkDrawing } from "./network_drawing";

const inference = clientOf(InferenceService);
const MOST_DRAWN = 500;
const MOST_BESIDE_EDITOR = 12;
const EXAMPLES = {
  Burglary: example("networks/burglary.bif", burglary),
  Sprinkler: example("networks/sprinkler.net", sprinkler),
};

function useNetwork() {
  const [stored, update] = useStored("infer/network", {
    file: EXAMPLES.Burglary,
    algorithm: "",
    observed: [{ variable: "JohnCalls", state: "true" }],
  });
  const described = useQuery(
    async (signal) => {
      const source = await sendable(stored.file, signal);
      const network = await inference.describeNetwork({ network: source }, { signal });
      if (network.variableCount > MOST_DRAWN) {
        throw new Error(`At most ${MOST_DRAWN} variables are drawn; the command line takes more.`);
      }
      return { source, network };
    },
    [stored.file],
    400,
  );
  // An edit of the file may have removed what was observed.
  const evidence = stored.observed.filter(({ variable, state }) =>
    described.result?.network.variables.some(
      (it) => it.name === variable && it.states.includes(state),
    ),
  );
  const { algorithm } = stored;
  const inferred = useQuery(
    async (signal) => {
      const network = described.result?.source;
      return (
        network &&
        inference.infer({ network, evidence, algorithm, run: { trace: true } }, { signal })
      );
    },
    [described.result, stored.observed, algorithm],
  );
  return { ...stored, update, described, evidence, inferred };
}

export default function NetworkPage() {
  const { file, algorithm, update, described, evidence, inferred } = useNetwork();
  const observed = new Map(evidence.map(({ variable, state }) => [variable, state]));
  const toggle = (variable: string, state: string) => {
    const others = evidence.filter((it) => it.variable !== variable);
    update({
      observed: observed.get(variable) === state ? others : [...others, { variable, state }],
    });
  };
  const call = callOf(
    InferenceService.method.infer,
    { network: sourceOf(file), evidence, algorithm },
    [
      "infer",
      file,
      ...pairs("given", Object.fromEntries(observed)),
      ...option("algorithm", algorithm),
    ],
  );
  const network = described.result?.network;
  const reply = inferred.result;

  const controls = (
    <AlgorithmSelect
      label="Algorithm"
      algorithms={useAlgorithms("inference")}
      value={algorithm}
      onChange={(algorithm) => update({ algorithm })}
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
      <Status task={described} doing="Reading" />
      <Status task={inferred} doing="Inferring" />
      {network && (
        <Card
          title="Posteriors"
          actions={
            <Button disabled={evidence.length === 0} onClick={() => update({ observed: [] })}>
              Clear evidence
            </Button>
          }
        >
          <NetworkDrawing
            network={network}
            evidence={observed}
            posteriors={reply?.posteriors ?? []}
            onPick={toggle}
          />
          <p class="muted small centred">
            Pick a state to observe it, and again to take that back.
          </p>
          {reply?.outcome === Outcome.UNSOLVABLE ? (
            <Notice tone="bad">This evidence is impossible.</Notice>
          ) : (
            reply && <Unsolved outcome={reply.outcome} why={reply.remark} />
          )}
          {reply?.remark && isSolved(reply.outcome) && <Notice tone="warn">{reply.remark}</Notice>}
        </Card>
      )}
      {network && reply && (
        <Card title={`Steps of ${reply.algorithm}`}>
          <TraceViewer trace={reply.trace} />
        </Card>
      )}
    </FileWorkbench>
  );
}
