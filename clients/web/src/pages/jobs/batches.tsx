// How far each batch has come.
import type { Job } from "@proto/jobs_pb";
import { allPages } from "@/api/client";
import { hasEnded, jobs } from "@/api/jobs";
import { Button } from "@/ui/controls";
import { isSolved } from "@/ui/format";
import { Card, Meter, Table } from "@/ui/layout";
import { Failure } from "@/ui/status";
import { usePolling, useQuery } from "@/ui/task";

const MOST_BATCHES = 10;

function summaryOf(name: string, among: Job[]) {
  const own = among.filter(({ batch }) => batch === name);
  const solved = own.filter(({ outcome }) => isSolved(outcome)).length;
  return { name, all: own.length, ended: own.filter(hasEnded).length, solved };
}

async function readSummary(batch: string, signal: AbortSignal) {
  const pages = await allPages((page) => jobs.listJobs({ ...page, batch }, { signal }));
  return summaryOf(
    batch,
    pages.flatMap((page) => page.jobs),
  );
}

interface Props {
  listed: Job[];
  /** Whether those are all the jobs of their batches. */
  isAll: boolean;
  onPick(batch: string): void;
}

export function Batches({ listed, isAll, onPick }: Props) {
  const names = [...new Set(listed.map(({ batch }) => batch))]
    .filter(Boolean)
    .slice(0, MOST_BATCHES);
  const read = useQuery(
    (signal) => Promise.all(isAll ? [] : names.map((name) => readSummary(name, signal))),
    [isAll, names.join("\n")],
  );
  const rows = isAll ? names.map((name) => summaryOf(name, listed)) : (read.result ?? []);
  usePolling(read, !isAll && (rows.some(({ ended, all }) => ended < all) ? 5000 : 30_000));
  if (names.length === 0) return null;
  return (
    <Card title="Batches of these jobs">
      <Failure task={read} />
      <Table
        rows={rows}
        columns={{
          Batch: ({ name }) => (
            <Button kind="quiet" onClick={() => onPick(name)}>
              {name}
            </Button>
          ),
          Ended: ({ ended, all }) => (
            <Meter name="" share={ended / all} text={`${ended} / ${all}`} />
          ),
          Solved: ({ solved }) => solved,
        }}
      />
    </Card>
  );
}
