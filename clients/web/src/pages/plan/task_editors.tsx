// The domain and the problem, with their mistakes marked as one types.
import { Severity } from "@proto/common_pb";
import { useMemo } from "preact/hooks";
import { Editor } from "@/ui/editor";
import { Notice } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { planning, sendableTask } from "./calls";
import type { PlanningTask } from "./examples";
import { pddlLanguage } from "./pddl_language";

const PARTS = [
  ["domain", "Domain"],
  ["problem", "Problem"],
] as const;
const MOST_LISTED = 3;

interface Props {
  task: PlanningTask;
  onChange(change: Partial<PlanningTask>): void;
  onRun(): void;
}

export function TaskEditors({ task, onChange, onRun }: Props) {
  const check = useQuery(
    async (signal) => {
      // The files' own names may be alike.
      const named = {
        domain: { ...task.domain, name: "domain" },
        problem: { ...task.problem, name: "problem" },
      };
      return planning.check(await sendableTask(named, signal), { signal });
    },
    [task.domain, task.problem],
    350,
  );
  const found = useMemo(
    () => PARTS.map(([part]) => check.result?.diagnostics.filter(({ file }) => file === part)),
    [check.result],
  );
  return (
    <>
      {PARTS.map(([part, label], index) => (
        <div key={part} class="stack tight">
          <Editor
            label={label}
            input={task[part]}
            language={pddlLanguage}
            diagnostics={found[index]}
            onChange={(input) => onChange({ [part]: input })}
            onRun={onRun}
          />
          {found[index]?.slice(0, MOST_LISTED).map(({ severity, line, message, hint }, key) => (
            <Notice key={key} tone={severity === Severity.WARNING ? "warn" : "bad"}>
              Line {line}: {message}
              {hint && `; ${hint}`}
            </Notice>
          ))}
        </div>
      ))}
      <Failure task={check} />
    </>
  );
}
