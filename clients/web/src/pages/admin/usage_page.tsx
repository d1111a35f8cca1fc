import { AdminService, type ListUseResponse_Entry as Entry } from "@proto/admin_pb";
import { allPages } from "@/api/client";
import { callOf, NEEDS_SERVER } from "@/api/commands";
import { Button } from "@/ui/controls";
import { csvOf } from "@/ui/csv";
import { saveFile } from "@/ui/files";
import { number, seconds } from "@/ui/format";
import { Card, Empty, Meter, Table } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Status } from "@/ui/status";
import { useQuery } from "@/ui/task";
import { admin } from "./calls";

const MOST_DAYS = 30;

function totalsBy(key: "user" | "date", entries: Entry[]) {
  const totals = new Map<string, { name: string; calls: number; jobs: number; cpu: number }>();
  for (const entry of entries) {
    const total = totals.get(entry[key]) ?? { name: entry[key], calls: 0, jobs: 0, cpu: 0 };
    total.calls += Number(entry.calls);
    total.jobs += Number(entry.jobs);
    total.cpu += entry.cpuSeconds;
    totals.set(total.name, total);
  }
  return [...totals.values()];
}

function Totals({ heading, rows }: { heading: string; rows: ReturnType<typeof totalsBy> }) {
  if (rows.length === 0) return <Empty>Nothing has been used yet.</Empty>;
  const most = Math.max(...rows.map(({ cpu }) => cpu), 1e-9);
  return (
    <Table
      rows={rows}
      columns={{
        [heading]: ({ name }) => name,
        Calls: ({ calls }) => number(calls),
        Jobs: ({ jobs }) => number(jobs),
        "CPU time": ({ cpu }) => <Meter name="" share={cpu / most} text={seconds(cpu)} />,
      }}
    />
  );
}

export default function UsagePage() {
  const use = useQuery(
    async (signal) =>
      (await allPages((page) => admin.listUse(page, { signal }))).flatMap(({ entries }) => entries),
    [],
  );
  const entries = use.result ?? [];
  const save = () => {
    const rows = entries.map((it) => [
      it.date,
      it.user,
      it.fullName,
      it.calls,
      it.jobs,
      it.cpuSeconds,
    ]);
    saveFile(
      "usage.csv",
      csvOf([["date", "user", "name", "calls", "jobs", "cpu_seconds"], ...rows]),
    );
  };
  return (
    <div class="columns">
      <Card
        title="By user"
        actions={
          <Button icon="download" disabled={!use.result} onClick={save}>
            CSV
          </Button>
        }
      >
        <Status task={use} doing="Reading" />
        <Totals heading="User" rows={totalsBy("user", entries).sort((a, b) => b.cpu - a.cpu)} />
      </Card>
      <div class="stack">
        <Card title="By day">
          <Totals
            heading="Day (UTC)"
            rows={totalsBy("date", entries).slice(-MOST_DAYS).reverse()}
          />
        </Card>
        <SameCall
          call={callOf(AdminService.method.listUse, {}, ["admin", "usage"], NEEDS_SERVER)}
        />
      </div>
    </div>
  );
}
