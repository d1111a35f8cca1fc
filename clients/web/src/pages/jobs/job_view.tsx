// One job, with its result.
import { createRegistry, toJsonString } from "@bufbuild/protobuf";
import { type Any, AnySchema, anyUnpack } from "@bufbuild/protobuf/wkt";
import * as files from "@proto/files";
import type { Job } from "@proto/jobs_pb";
import { SolveResponseSchema } from "@proto/planning_pb";
import { jobs } from "@/api/jobs";
import { Copyable } from "@/ui/copyable";
import { seconds } from "@/ui/format";
import { Card, Figures, Notice } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { planText } from "../plan/calls";
import { Standing } from "./standing";

const registry = createRegistry(...Object.values(files));

function resultText(result: Any) {
  const solution = anyUnpack(result, SolveResponseSchema);
  if (solution?.plan.length) return `${planText(solution)}; cost = ${solution.cost}`;
  return toJsonString(AnySchema, result, { registry, prettySpaces: 2 });
}

export function JobView({ job }: { job: Job }) {
  const whole = useQuery((signal) => jobs.getJob({ id: job.id }, { signal }), [job.id, job.state]);
  const result = whole.result?.result;
  return (
    <Card title={`Job ${job.id}`} actions={<Standing job={job} />}>
      <p class="muted">
        {[job.title, ...job.inputs.map(({ name }) => name)].filter(Boolean).join(" · ")}
      </p>
      {job.usage && (
        <Figures
          figures={{
            "CPU time": seconds(job.usage.cpuSeconds),
            Memory: `${job.usage.peakMemoryMb.toFixed(0)} MB`,
          }}
        />
      )}
      {job.error && <Notice tone="bad">{job.error.message}</Notice>}
      <Failure task={whole} />
      {result && <Copyable text={resultText(result)} />}
    </Card>
  );
}
