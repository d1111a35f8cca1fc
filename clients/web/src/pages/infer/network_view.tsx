// The posteriors of a network's file, under the evidence that the user picks in its drawing.
import { InferenceService } from "@proto/inference_pb";
import { clientOf } from "@/api/client";
import { sendable, type TextInput } from "@/api/input";
import { Button } from "@/ui/controls";
import { isSolved } from "@/ui/format";
import { Card, Notice } from "@/ui/layout";
import { Status } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { type Evidence, Unanswered } from "./evidence";
import { NetworkDrawing } from "./network_drawing";

const inference = clientOf(InferenceService);
const MOST_DRAWN = 500;

interface Question {
  file: TextInput;
  observed: Evidence;
  algorithm?: string;
  options?: Record<string, string>;
}

export function usePosteriors({ file, observed, algorithm, options }: Question) {
  const described = useQuery(
    async (signal) => {
      const source = await sendable(file, signal);
      const network = await inference.describeNetwork({ network: source }, { signal });
      if (network.variableCount > MOST_DRAWN) {
        throw new Error(`At most ${MOST_DRAWN} variables are drawn; the command line takes more.`);
      }
      return { source, network };
    },
    [file],
    400,
  );
  // An edit of the file may have removed what was observed.
  const evidence = observed.filter(({ variable, state }) =>
    described.result?.network.variables.some(
      (it) => it.name === variable && it.states.includes(state),
    ),
  );
  const inferred = useQuery(
    async (signal) => {
      const network = described.result?.source;
      const request = { network, evidence, algorithm, options, run: { trace: true } };
      return network && inference.infer(request, { signal });
    },
    [described.result, observed, algorithm, options],
  );
  return { described, evidence, inferred };
}

interface Props extends ReturnType<typeof usePosteriors> {
  onObserve(evidence: Evidence): void;
}

export function NetworkView({ described, evidence, inferred, onObserve }: Props) {
  const network = described.result?.network;
  const reply = inferred.result;
  const observed = new Map(evidence.map(({ variable, state }) => [variable, state]));
  const toggle = (variable: string, state: string) => {
    const others = evidence.filter((it) => it.variable !== variable);
    onObserve(observed.get(variable) === state ? others : [...others, { variable, state }]);
  };
  return (
    <>
      <Status task={described} doing="Reading" />
      <Status task={inferred} doing="Inferring" />
      {network && (
        <Card
          title="Posteriors"
          actions={
            <Button disabled={evidence.length === 0} onClick={() => onObserve([])}>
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
          {reply && <Unanswered {...reply} />}
          {reply?.remark && isSolved(reply.outcome) && <Notice tone="warn">{reply.remark}</Notice>}
        </Card>
      )}
    </>
  );
}
