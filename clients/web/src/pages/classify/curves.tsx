// The figures that training reports, against the first of them: epochs or trees.
import { Card } from "@/ui/layout";
import { LineChart, type Point } from "@/ui/line_chart";
import type { Report } from "@/ui/task";

/** Training may fit several models; this takes the reports of the one that has the most. */
function longestRun(reports: Report[]) {
  const runs: Report[][] = [];
  for (const report of reports.filter(({ figures }) => figures.length > 1)) {
    const [before, now] = [runs.at(-1)?.at(-1)?.figures[0], report.figures[0]];
    const goesOn = before && now && before.name === now.name && before.value <= now.value;
    if (goesOn) runs.at(-1)?.push(report);
    else runs.push([report]);
  }
  return runs.reduce((best, run) => (run.length >= best.length ? run : best), []);
}

export function Curves({ reports }: { reports: Report[] }) {
  const run = longestRun(reports);
  const [clock, ...names] = run.at(-1)?.figures.map(({ name }) => name) ?? [];
  if (!clock || run.length < 2) return null;
  const pointsOf = (name: string) =>
    run.map(
      ({ figures }): Point => [
        figures[0]?.value ?? 0,
        figures.find((it) => it.name === name)?.value ?? Number.NaN,
      ],
    );
  return (
    <Card title="While it learnt">
      <div class="tiles">
        {names.map((name) => (
          <LineChart key={name} xName={clock} series={[{ name, points: pointsOf(name) }]} />
        ))}
      </div>
    </Card>
  );
}
