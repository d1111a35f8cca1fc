import party from "@examples/sat/party.txt";
import pigeons from "@examples/sat/pigeons.cnf";
import queens from "@examples/sat/queens.cnf";
import wumpus from "@examples/sat/wumpus.txt";
import {
  type CheckEntailmentResponse,
  type CountModelsResponse,
  type SatisfyResponse,
  type SatModel,
  SatService,
} from "@proto/sat_pb";
import { clientOf, resultOf } from "@/api/client";
import { callOf, option, pairs } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { AlgorithmChoice } from "@/ui/catalog";
import { Select, TextField } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { counted, isRefuted, isSolved, outcomeText } from "@/ui/format";
import { Card, Notes, Table } from "@/ui/layout";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceCard } from "@/ui/trace_viewer";

const sat = clientOf(SatService);
const EXAMPLES = {
  Party: example("sat/party.txt", party),
  "Wumpus world": example("sat/wumpus.txt", wumpus),
  "Five queens": example("sat/queens.cnf", queens),
  Pigeons: example("sat/pigeons.cnf", pigeons),
};
const MOST_MODELS = 50;
const MOST_NAMES = 300;
const QUESTIONS = [
  ["one", "Find a model"],
  ["several", `List up to ${MOST_MODELS} models`],
  ["count", "Count the models"],
  ["follows", "Does it follow?"],
] as const;

type Reply = SatisfyResponse | CountModelsResponse | CheckEntailmentResponse;

function verdictOf(reply: Reply) {
  const isNo = isRefuted(reply.outcome);
  if (!isNo && !isSolved(reply.outcome)) return outcomeText(reply.outcome);
  if ("count" in reply) return `${reply.count} model${reply.count === "1" ? "" : "s"}`;
  if (!("models" in reply)) return isNo ? "It does not follow, as this model shows" : "It follows";
  if (isNo) return "Unsatisfiable";
  return reply.exhaustive ? `Exactly ${counted(reply.models.length, "model")}` : "Satisfiable";
}

function Models({ models, variables }: { models: SatModel[]; variables: string[] }) {
  const those = (sign: number) => (model: SatModel) => {
    const all = model.literals.filter((literal) => sign * literal > 0).map(Math.abs);
    const names = all.slice(0, MOST_NAMES).map((variable) => variables[variable - 1] ?? variable);
    return <code>{names.join(" ") + (all.length > MOST_NAMES ? " …" : "")}</code>;
  };
  if (models.length === 0) return null;
  return <Table rows={models} columns={{ True: those(1), False: those(-1) }} />;
}

const Result = ({ reply }: { reply: Reply }) => (
  <>
    <Card title={verdictOf(reply)}>
      {"variables" in reply && (
        <Models
          variables={reply.variables}
          models={"models" in reply ? reply.models : [reply.counterexample ?? []].flat()}
        />
      )}
      <Notes notes={reply.notes} />
    </Card>
    <TraceCard trace={reply.trace} />
  </>
);

export default function SatPage() {
  const [{ file, question, query, solver, options }, update] = useStored("logic/sat", {
    file: EXAMPLES.Party,
    question: "several",
    query: "Ben -> Ann",
    solver: "dpll",
    options: {} as Record<string, string>,
  });
  const maxModels = question === "several" ? MOST_MODELS : 1;
  const task = useQuery<Reply>(
    async (signal, report) => {
      const common = { formula: await sendable(file, signal), run: { trace: true } };
      if (question === "count") return sat.countModels(common, { signal });
      const request = { ...common, solver, options };
      if (question === "follows") return sat.checkEntailment({ ...request, query }, { signal });
      return resultOf(sat.streamSatisfy({ ...request, maxModels }, { signal }), report);
    },
    [file, question, query, solver, options],
    300,
  );

  const formula = sourceOf(file);
  const words = ["sat", file, ...option("solver", solver), ...pairs("option", options)];
  const { satisfy, countModels, checkEntailment } = SatService.method;
  const call =
    question === "count"
      ? callOf(countModels, { formula }, ["sat", file, "--count"])
      : question === "follows"
        ? callOf(checkEntailment, { formula, solver, options, query }, [
            ...words,
            ...option("entails", query),
          ])
        : callOf(satisfy, { formula, solver, options, maxModels }, [
            ...words,
            ...option("models", maxModels),
          ]);

  const controls = (
    <>
      <Select
        label="Question"
        choices={QUESTIONS}
        value={question}
        onChange={(question) => update({ question })}
      />
      {question === "follows" && (
        <TextField label="Query" value={query} onChange={(query) => update({ query })} />
      )}
      {question !== "count" && (
        <AlgorithmChoice
          label="Solver"
          kind="sat-solver"
          value={solver}
          options={options}
          onChange={(solver, options) => update({ solver, options })}
        />
      )}
    </>
  );
  return (
    <FileWorkbench
      controls={controls}
      label="Formula"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update({ file })}
      call={call}
    >
      <Status task={task} doing="Solving" />
      {task.result && <Result reply={task.result} />}
    </FileWorkbench>
  );
}
