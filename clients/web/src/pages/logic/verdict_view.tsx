import type { FiniteModel, FiniteModel_Table, ProveResponse } from "@proto/logic_pb";
import { counted, isRefuted, isSolved, outcomeText, range } from "@/ui/format";
import { Notes, Notice, Table } from "@/ui/layout";
import { ProofTree } from "./proof_tree";

const MOST_ENTRIES = 200;

function headline({ outcome, axiomsContradictory, szsStatus, goals, answers }: ProveResponse) {
  if (axiomsContradictory) return "The axioms contradict each other, so anything follows.";
  if (isSolved(outcome))
    return goals.length + answers.length > 0 ? "Proved." : "The formulas contradict each other.";
  if (!isRefuted(outcome)) return `Unknown. ${outcomeText(outcome)}.`;
  return szsStatus === "Satisfiable" ? "No contradiction follows." : "It does not follow.";
}

function meaning({ arity, isPredicate, values }: FiniteModel_Table, size: number) {
  if (arity === 0) return isPredicate ? String(values[0] === 1) : values[0];
  const tuple = (index: number) =>
    range(arity).map((place) => Math.floor(index / size ** (arity - 1 - place)) % size);
  const entries = values.flatMap((value, index) => {
    if (!isPredicate) return [`(${tuple(index)})=${value}`];
    return value ? [`(${tuple(index)})`] : [];
  });
  const more = entries.length > MOST_ENTRIES ? " …" : "";
  return entries.slice(0, MOST_ENTRIES).join(" ") + more || "false";
}

const ModelView = ({ model }: { model: FiniteModel }) => (
  <>
    <p class="muted">A model with {counted(model.size, "element")} shows why.</p>
    <Table
      rows={model.tables}
      columns={{
        Symbol: ({ symbol }) => <code>{symbol}</code>,
        Meaning: (table) => <code>{meaning(table, model.size)}</code>,
      }}
    />
  </>
);

export function VerdictView({ reply }: { reply: ProveResponse }) {
  const isProved = isSolved(reply.outcome) && !reply.axiomsContradictory;
  return (
    <>
      <Notice tone={isProved ? "good" : "warn"}>{headline(reply)}</Notice>
      {reply.answers.length > 0 && (
        <Table
          rows={reply.answers}
          columns={{
            [reply.hasAllAnswers ? "All answers" : "Answer"]: ({ text }) => <code>{text}</code>,
          }}
        />
      )}
      {reply.proof.length > 0 && (
        <ProofTree key={reply} proof={reply.proof} conclusions={reply.conclusions} />
      )}
      {reply.model && <ModelView model={reply.model} />}
      <Notes notes={reply.notes} />
    </>
  );
}
