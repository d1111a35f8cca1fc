import { type Job, JobState } from "@proto/jobs_pb";
import { Badge } from "@/ui/layout";
import { OutcomeBadge, progressText } from "@/ui/status";

/** Where a job stands. */
export function Standing({ job }: { job: Job }) {
  if (job.state === JobState.DONE) return <OutcomeBadge outcome={job.outcome} />;
  if (job.state === JobState.FAILED) return <Badge tone="bad">Failed</Badge>;
  if (job.state === JobState.QUEUED) {
    return <Badge tone="plain">Waiting{job.place > 0 && `, number ${job.place}`}</Badge>;
  }
  return (
    <span class="row">
      <span class="spinner" />
      {job.cancelRequested ? "Stopping" : "Running"}
      <span class="muted small">{job.progress && progressText(job.progress)}</span>
    </span>
  );
}
