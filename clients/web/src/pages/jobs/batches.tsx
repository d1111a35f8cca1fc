// How far each batch has come.
import type { Job } from "@proto/jobs_pb";
import { Button } from "@/ui/controls";
import { isSolved } from "@/ui/format";
import { Card, Meter, Table } from "@/ui/layout";
import { hasEnded } from "./standing";

export function Batches({ jobs, onPick }: { jobs: Job[]; onPick(batch: string): void }) {
  const names = [...new Set(jobs.map(({ batch }) => batch))].filter(Boolean);
  if (names.length === 0) return null;
  const rows = names.map((name) => ({ name, own: jobs.filter(({ batch }) => batch === name) }));
  return (
    <Card title="Batches among these jobs">
      <Table
        rows={rows}
        columns={{
          Batch: ({ name }) => (
            <Button kind="quiet" onClick={() => onPick(name)}>
              {name}
            </Button>
          ),
          Ended: ({ own }) => {
            const ended = own.filter(hasEnded).length;
            return <Meter name="" share={ended / own.length} text={`${ended} / ${own.length}`} />;
          },
          Solved: ({ own }) => own.filter(({ outcome }) => isSolved(outcome)).length,
        }}
      />
    </Card>
  );
}
