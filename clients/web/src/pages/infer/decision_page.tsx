import oil from "@examples/decisions/oil.xdsl";
import umbrella from "@examples/decisions/umbrella.xml";
import {
  type DecideResponse,
  DecisionService,
  type DecideResponse_Policy as Policy,
  type DecideResponse_Policy_Rule as Rule,
} from "@proto/decisions_pb";
import { clientOf } from "@/api/client";
import { callOf, repeated } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { TextField } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { isSolved, listIn, number, percent } from "@/ui/format";
import { Card, Figures, Notes, Table } from "@/ui/layout";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceCard } from "@/ui/trace_viewer";
import { evidenceWords, Unanswered } from "./evidence";

const EXAMPLES = {
  "Drilling for oil": example("decisions/oil.xdsl", oil),
  Umbrella: example("decisions/umbrella.xml", umbrella),
};
const MOST_RULES = 200;

function PolicyCard({ decision, actions, dependsOn, rules }: Policy) {
  const situation = ({ states }: Rule) =>
    states.map((state, index) => `${dependsOn[index]}=${state}`).join(", ") || "Always";
  const utilities = ({ expectedUtilities }: Rule) =>
    expectedUtilities.map((utility, index) => `${actions[index]}: ${number(utility)}`).join(", ");
  return (
    <Card title={`Decision ${decision}`}>
      <Table
        rows={rules.slice(0, MOST_RULES)}
        columns={{
          When: situation,
          Probability: ({ probability }) => percent(probability),
          Choose: ({ action }) => <b>{action}</b>,
          ...(rules[0]?.expectedUtilities.length && { "Expected utilities": utilities }),
        }}
      />
      {rules.length > MOST_RULES && (
        <p class="muted small">
          The first {MOST_RULES} of {number(rules.length)} rules.
        </p>
      )}
    </Card>
  );
}

function Result({ reply }: { reply: DecideResponse }) {
  const gains = reply.information.map(({ variable, before, value }) => [
    `Observing ${variable}${before && ` before ${before}`}`,
    `+${number(value)}`,
  ]);
  const figures = {
    "Expected utility": number(reply.expectedUtility),
    ...Object.fromEntries(gains),
  };
  return (
    <>
      <Card title="With the best policies">
        {isSolved(reply.outcome) ? <Figures figures={figures} /> : <Unanswered {...reply} />}
        <Notes notes={reply.notes} />
      </Card>
      {reply.policies.map((policy) => (
        <PolicyCard key={policy.decision} {...policy} />
      ))}
      <TraceCard trace={reply.trace} />
    </>
  );
}

export default function DecisionPage() {
  const [inputs, update] = useStored("infer/decision", {
    file: EXAMPLES["Drilling for oil"],
    given: "",
    valued: "Oil",
    order: "",
  });
  const { file, given, valued, order } = inputs;
  const evidence = listIn(given).map((pair) => {
    const [variable = "", ...state] = pair.split("=");
    return { variable: variable.trim(), state: state.join("=").trim() };
  });
  const question = { evidence, information: listIn(valued), order: listIn(order) };
  const task = useQuery(
    async (signal) => {
      const request = { ...question, network: await sendable(file, signal), run: { trace: true } };
      return clientOf(DecisionService).decide(request, { signal });
    },
    [inputs],
    400,
  );
  const call = callOf(DecisionService.method.decide, { ...question, network: sourceOf(file) }, [
    "decide",
    file,
    ...evidenceWords(evidence),
    ...repeated("information", question.information),
    ...repeated("order", question.order),
  ]);

  const controls = (
    <>
      <TextField
        label="Given"
        placeholder="VAR=STATE, …"
        value={given}
        onChange={(given) => update({ given })}
      />
      <TextField
        label="Value of observing"
        placeholder="VAR, …"
        value={valued}
        onChange={(valued) => update({ valued })}
      />
      <TextField
        label="Order of decisions"
        placeholder="By the arcs"
        value={order}
        onChange={(order) => update({ order })}
      />
    </>
  );
  return (
    <FileWorkbench
      controls={controls}
      label="Network"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update(file.path ? { file, given: "", valued: "", order: "" } : { file })}
      call={call}
    >
      <Status task={task} doing="Solving" />
      {task.result && <Result reply={task.result} />}
    </FileWorkbench>
  );
}
