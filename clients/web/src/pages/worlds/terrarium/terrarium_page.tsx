import {
  type RunTerrariumResponse_Mean as Mean,
  type RunTerrariumResponse as Report,
  TerrariumService,
} from "@proto/terrarium_pb";
import { clientOf, resultOf } from "@/api/client";
import { callOf, option, pairs } from "@/api/commands";
import { AlgorithmOptions, useAlgorithms } from "@/ui/catalog";
import { Button, Select } from "@/ui/controls";
import { counted } from "@/ui/format";
import { Card, Table } from "@/ui/layout";
import { LineChart, type Point } from "@/ui/line_chart";
import { Player } from "@/ui/player";
import { SameCall } from "@/ui/same_call";
import { Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery } from "@/ui/task";
import { Tick } from "./frame";

const spell = (mean?: Mean) =>
  mean?.value.toFixed(2) + (mean?.margin === undefined ? "" : ` ± ${mean.margin.toFixed(2)}`);

function Results({ report: { species, ticks, worlds, lead, outcome } }: { report: Report }) {
  const series = species.map(({ name, curve }) => {
    const edge = (side: number) =>
      curve.map(
        ({ value, margin = 0 }, i): Point => [ticks[i] ?? 0, Math.max(value + side * margin, 0)],
      );
    return { name, points: edge(0), band: { low: edge(-1), high: edge(1) } };
  });
  return (
    <Card title={counted(worlds, "world") + (worlds > 1 ? ", with 95% intervals" : "")}>
      <Unsolved outcome={outcome} />
      <LineChart xName="tick" series={series} />
      <Table
        rows={species}
        columns={{
          Species: ({ name }) => name,
          Population: ({ population }) => spell(population),
          Births: ({ births }) => spell(births),
          "Meals in 100": ({ meals }) => spell(meals),
          "Attacks in 100": ({ attacks }) => spell(attacks),
        }}
      />
      {lead && <p class="muted">The first leads by {spell(lead)} animals on average.</p>}
    </Card>
  );
}

export default function TerrariumPage() {
  const [{ first, second, worlds, options, seed }, update] = useStored("worlds/terrarium", {
    first: "learner",
    second: "reflex",
    worlds: "10",
    options: {} as Record<string, string>,
    seed: 1,
  });
  const species = useAlgorithms("species").map(({ name }) => name);
  const world = useAlgorithms("world").find(({ name }) => name === "terrarium");
  const request = { first, second, options, worlds: Number(worlds), run: { seed: BigInt(seed) } };
  const task = useQuery(
    (signal, report) =>
      resultOf(
        clientOf(TerrariumService).streamRunTerrarium(
          { ...request, includeFrames: true },
          { signal },
        ),
        report,
      ),
    [first, second, worlds, options, seed],
    300,
  );
  const report = task.result;
  const call = callOf(TerrariumService.method.runTerrarium, request, [
    "terrarium",
    "run",
    first,
    second || false,
    ...option("worlds", worlds),
    ...pairs("option", options),
    ...option("seed", seed),
  ]);
  return (
    <>
      <div class="toolbar">
        <Select
          label="Species"
          choices={species}
          value={first}
          onChange={(first) => update({ first })}
        />
        <Select
          label="Rival"
          choices={[["", "None"], ...species]}
          value={second}
          onChange={(second) => update({ second })}
        />
        <Select
          label="Worlds"
          choices={["1", "10", "30", "100"]}
          value={worlds}
          onChange={(worlds) => update({ worlds })}
        />
        <Button onClick={() => update({ seed: seed + Number(worlds) })}>Other worlds</Button>
      </div>
      <Status task={task} doing="Living" />
      <div class="columns">
        <Card title="The first world">
          {report && report.frames.length > 0 && (
            <Player key={report} label="Tick" last={report.frames.length - 1} rate={12}>
              {(tick) => (
                <Tick frame={report.frames[tick]} names={report.species.map(({ name }) => name)} />
              )}
            </Player>
          )}
          <AlgorithmOptions
            algorithm={world}
            values={options}
            onChange={(options) => update({ options })}
          />
        </Card>
        <div class="stack">
          {report && <Results report={report} />}
          <SameCall call={call} />
        </div>
      </div>
    </>
  );
}
