// The load on this server, from its metrics, and what staff can do about it.
import { sessionToken } from "@/api/session";
import { number, sentence } from "@/ui/format";
import { Card, Figures, Meter } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { usePolling, useQuery } from "@/ui/task";
import { StudentLimits } from "./student_limits";

const LANES = { interactive: "Moves and queries", heavy: "Planning, training and jobs" };

/** Each series, such as `workers{lane="heavy"}`, with its value. */
async function readMetrics(signal: AbortSignal) {
  const response = await fetch("/metrics", {
    signal,
    headers: { Authorization: `Bearer ${sessionToken()}` },
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return new Map(
    [...text.matchAll(/^lyceum_(.*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}

export default function QueuePage() {
  const metrics = useQuery(readMetrics, []);
  usePolling(metrics, 2000);
  const read = (name: string) => metrics.result?.get(name) ?? 0;
  const lane = ([name, work]: [string, string]) => {
    const of = (metric: string) => read(`${metric}{lane="${name}"}`);
    return (
      <Card key={name} title={`${sentence(name)} lane`} actions={<span class="muted">{work}</span>}>
        <div class="wide-meters">
          <Meter
            name="Busy workers"
            share={of("busy_workers") / (of("workers") || 1)}
            text={`${of("busy_workers")} of ${of("workers")}`}
          />
        </div>
        <Figures
          figures={{
            Waiting: number(of("queue_depth")),
            Started: number(of("queue_wait_seconds_count")),
          }}
        />
      </Card>
    );
  };
  const megabytes = (name: string) => `${number(Math.round(read(name) / 2 ** 20))} MB`;
  return (
    <div class="columns">
      <div class="stack">
        <Failure task={metrics} />
        {metrics.result && (
          <>
            {Object.entries(LANES).map(lane)}
            <Card title="Store">
              <Figures
                figures={{
                  "Unfinished jobs": number(read("unfinished_jobs")),
                  Stored: megabytes("stored_bytes"),
                  "Free disk": megabytes("disk_free_bytes"),
                }}
              />
            </Card>
          </>
        )}
      </div>
      <div class="stack">
        <StudentLimits />
      </div>
    </div>
  );
}
