// The latest training. It is a job, so it goes on without the page, and a cancelled one has a model.
import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import { TrainGameRequestSchema, TrainGameResponseSchema } from "@proto/game_training_pb";
import type { Job } from "@proto/jobs_pb";
import { hasEnded, jobs, submitJob } from "@/api/jobs";
import { useChange } from "@/ui/change";
import type { Point } from "@/ui/line_chart";
import { useStored } from "@/ui/stored";
import { useEffectOf, usePolling, useQuery } from "@/ui/task";
import { modelSource, type StoredModel } from "../models";
import { type Course, nameOf, trainRequest } from "./calls";

interface Run {
  id: bigint;
  course: Course;
  /** The scores that its progress has shown. The whole curve comes only with the model. */
  seen: Point[];
}

/** A report repeats the last match's score until the next match. */
function withProgress(seen: Point[], { progress }: Job) {
  const [games, score] = ["games", "score"].map(
    (name) => progress?.figures.find((figure) => figure.name === name)?.value,
  );
  if (games === undefined || score === undefined || games <= (seen.at(-1)?.[0] ?? 0)) return seen;
  const isLevel = seen.at(-1)?.[1] === score && seen.at(-2)?.[1] === score;
  return [...(isLevel ? seen.slice(0, -1) : seen), [games, score] satisfies Point];
}

export function useTraining() {
  const [{ run }, update] = useStored("play/training/run", { run: undefined as Run | undefined });
  const watching = useQuery(
    async (signal) => {
      try {
        return run && (await jobs.getJob({ id: run.id }, { signal }));
      } catch (error) {
        if (ConnectError.from(error).code !== Code.NotFound) throw error;
        update({ run: undefined }); // It was deleted under Jobs.
      }
    },
    [run?.id],
  );
  const job = watching.result?.id === run?.id ? watching.result : undefined;
  const isUnfinished = run !== undefined && !watching.error && !(job && hasEnded(job));
  usePolling(watching, watching.error ? 5000 : isUnfinished && 400);
  useEffectOf(
    [job],
    () => run && job && update({ run: { ...run, seen: withProgress(run.seen, job) } }),
  );

  const { change, changing } = useChange(watching);
  const start = (course: Course, from?: StoredModel, seen: Point[] = []) =>
    changing.run(async () => {
      const request = { ...trainRequest(course), resume: from && modelSource(from) };
      const { id } = await submitJob(TrainGameRequestSchema, request, { title: nameOf(course) });
      update({ run: { id, course, seen } });
    });
  return {
    run,
    job,
    reply: job?.result && anyUnpack(job.result, TrainGameResponseSchema),
    isRunning: isUnfinished || changing.isRunning,
    error: changing.error ?? watching.error ?? job?.error?.message,
    start,
    cancel: () => run && change(() => jobs.cancelJob({ id: run.id })),
  };
}

export type Training = ReturnType<typeof useTraining>;
