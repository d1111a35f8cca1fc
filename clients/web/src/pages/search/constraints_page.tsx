import australia from "@examples/constraints/australia.csp";
import bakery from "@examples/constraints/bakery.csp";
import money from "@examples/constraints/money.fzn";
import queens from "@examples/constraints/queens.csp";
import squares from "@examples/constraints/squares.csp";
import sudoku from "@examples/constraints/sudoku.csp";
import { Outcome } from "@proto/common_pb";
import {
  ConstraintService,
  type NarrowDomainsResponse,
  type SolveConstraintsResponse,
  ConstraintOutput_Type as Type,
} from "@proto/constraints_pb";
import { callOf, option } from "@/api/commands";
import { example, sendable, sourceOf } from "@/api/input";
import { AlgorithmChoice } from "@/ui/catalog";
import { Select } from "@/ui/controls";
import { FileWorkbench } from "@/ui/file_workbench";
import { counted, isRefuted, isSolved, outcomeText } from "@/ui/format";
import { Card, Notes, Table } from "@/ui/layout";
import { Status } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { TraceCard } from "@/ui/trace_viewer";
import { constraints, Effort, solveCall, solving } from "./solving";
import { SquareDrawing } from "./square_drawing";

const EXAMPLES = {
  "Map of Australia": example("constraints/australia.csp", australia),
  "Eight queens": example("constraints/queens.csp", queens),
  Sudoku: example("constraints/sudoku.csp", sudoku),
  Squares: example("constraints/squares.csp", squares),
  Bakery: example("constraints/bakery.csp", bakery),
  "Send more money": example("constraints/money.fzn", money),
};
const MOST_SOLUTIONS = 100n;
const MOST_ROWS = 300;
// A number stands for that level of consistency.
const QUESTIONS = [
  ["one", "Find a solution"],
  ["several", `List up to ${MOST_SOLUTIONS} solutions`],
  ["1", "Node consistency"],
  ["2", "Arc consistency (AC-3)"],
  ["3", "3-consistency"],
  ["4", "4-consistency"],
] as const;

function verdictOf(reply: SolveConstraintsResponse) {
  const objective = reply.solutions.at(-1)?.objective;
  if (isRefuted(reply.outcome)) return "No solution";
  if (reply.outcome === Outcome.SOLVED_OPTIMALLY) return `The optimum is ${objective}`;
  if (objective !== undefined) return `The best so far is ${objective}`;
  if (reply.count === 0n) return outcomeText(reply.outcome);
  return (reply.exhausted ? "Exactly " : "") + counted(reply.count, "solution");
}

function assignmentsOf({ outputs, symbols }: SolveConstraintsResponse, values: bigint[]) {
  let end = 0;
  return outputs.map(({ name, type, size, indexSets }) => {
    end += size;
    const texts = values.slice(end - size, end).map((value) => {
      if (type === Type.SYMBOL) return symbols[Number(value)];
      return String(type === Type.BOOLEAN ? value !== 0n : value);
    });
    return `${name} = ${indexSets.length > 0 ? `[${texts.join(", ")}]` : texts[0]}`;
  });
}

function Solutions({ reply }: { reply: SolveConstraintsResponse }) {
  const [first] = reply.solutions;
  const isSudoku = reply.outputs.length === 81 && reply.outputs[80]?.name === "I9";
  const spell = ({ values }: { values: bigint[] }) => (
    <code>{assignmentsOf(reply, values).slice(0, MOST_ROWS).join(", ")}</code>
  );
  return (
    <Card title={verdictOf(reply)}>
      {first && (isSudoku || reply.isSquare) && (
        <SquareDrawing label="The first solution" cells={first.values.map(String)} />
      )}
      {first && <Table rows={reply.solutions} columns={{ Solution: spell }} />}
      <Effort reply={reply} />
      <Notes notes={reply.notes} />
    </Card>
  );
}

function Domains({ reply }: { reply: NarrowDomainsResponse }) {
  const title = isRefuted(reply.outcome) ? "No solution" : outcomeText(reply.outcome);
  return (
    <Card title={isSolved(reply.outcome) ? "What is left" : title}>
      <Table
        rows={reply.domains.slice(0, MOST_ROWS)}
        columns={{
          Variable: ({ variable }) => variable,
          Values: ({ values }) => <code>{values.join(", ")}</code>,
        }}
      />
      <Notes notes={reply.nogoods.slice(0, MOST_ROWS).map((nogood) => `Never ${nogood}`)} />
    </Card>
  );
}

export default function ConstraintsPage() {
  const [{ file, question, solver, options }, update] = useStored("search/constraints", {
    file: EXAMPLES["Map of Australia"],
    question: "one",
    solver: "backtracking",
    options: {} as Record<string, string>,
  });
  const consistency = Number(question);
  const choices = { solver, options, maxSolutions: question === "several" ? MOST_SOLUTIONS : 0n };
  const task = useQuery<SolveConstraintsResponse | NarrowDomainsResponse>(
    async (signal, report) => {
      if (!consistency) return solving(file, choices)(signal, report);
      const model = await sendable(file, signal);
      return constraints.narrowDomains({ model, consistency, run: { trace: true } }, { signal });
    },
    [file, question, solver, options],
    300,
  );
  const reply = task.result;
  const call = consistency
    ? callOf(ConstraintService.method.narrowDomains, { model: sourceOf(file), consistency }, [
        "narrow",
        file,
        ...option("consistency", consistency),
      ])
    : solveCall(file, choices);

  const controls = (
    <>
      <Select
        label="Question"
        choices={QUESTIONS}
        value={question}
        onChange={(question) => update({ question })}
      />
      {!consistency && (
        <AlgorithmChoice
          label="Solver"
          kind="csp-solver"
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
      label="Model"
      file={file}
      examples={EXAMPLES}
      onChange={(file) => update({ file })}
      call={call}
    >
      <Status task={task} doing="Solving" />
      {reply && ("domains" in reply ? <Domains reply={reply} /> : <Solutions reply={reply} />)}
      <TraceCard trace={reply?.trace} />
    </FileWorkbench>
  );
}
