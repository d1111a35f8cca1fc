// How work stands, and how it ended.
import type { Outcome } from "@proto/common_pb";
import { Button } from "./controls";
import { isRefuted, isSolved, number, outcomeText } from "./format";
import { Badge, Notice } from "./layout";
import type { Report, Task } from "./task";

export const progressText = ({ phase, figures }: Report) =>
  [phase, ...figures.map(({ name, value }) => `${name} ${number(value)}`)].join(" · ");

export const Failure = ({ task }: { task: { error?: string } }) =>
  task.error ? <Notice tone="bad">{task.error}</Notice> : null;

interface StatusProps {
  task: Omit<Task<unknown>, "run" | "settleFor" | "clear"> & { refresh?(): void };
  doing: string;
}

/** Progress with a way to cancel, or the error. It floats, so that no page jumps. */
export function Status({ task, doing }: StatusProps) {
  if (task.wasCancelled) {
    // A query has no button of its own to start it again.
    return (
      <Notice tone="plain">
        Cancelled. {task.refresh && <Button onClick={task.refresh}>Start again</Button>}
      </Notice>
    );
  }
  if (!task.isRunning) return <Failure task={task} />;
  return (
    <div class="progress" role="status">
      <span class="spinner" />
      <b>{doing}</b>
      <span class="muted">{task.progress && progressText(task.progress)}</span>
      <Button onClick={task.cancel}>Cancel</Button>
    </div>
  );
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const tone = isSolved(outcome) ? "good" : isRefuted(outcome) ? "bad" : "warn";
  return <Badge tone={tone}>{outcomeText(outcome)}</Badge>;
}

/** Why there is no answer, if there is none. */
export function Unsolved({ outcome, why }: { outcome: Outcome; why?: string }) {
  if (isSolved(outcome)) return null;
  return <Notice tone="warn">{outcomeText(outcome) + (why ? `: ${why}` : ".")}</Notice>;
}
