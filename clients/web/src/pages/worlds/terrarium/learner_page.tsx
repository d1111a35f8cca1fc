import ambush from "@examples/terrarium/ambush.txt";
import { TerrariumService } from "@proto/terrarium_pb";
import { clientOf, resultOf } from "@/api/client";
import { callOf, NEEDS_SERVER, option } from "@/api/commands";
import { example, sourceOf } from "@/api/input";
import { AlgorithmOptions, useAlgorithms } from "@/ui/catalog";
import { Button, Form, Select, Switch, TextField } from "@/ui/controls";
import { Card } from "@/ui/layout";
import { LineChart, type Point } from "@/ui/line_chart";
import { SameCall } from "@/ui/same_call";
import { Failure, Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useQuery, useTask } from "@/ui/task";
import { modelSource, modelText } from "../../play/models";
import { Ground } from "./ground";

const terrarium = clientOf(TerrariumService);
const LETTERS = { Plant: "*", Carnivore: "X", Rock: "#" };
type Brush = keyof typeof LETTERS;
type Trained = Awaited<ReturnType<typeof terrarium.trainHerbivore>>;

/** Green above the median and red below it, since most cells of a scene are plain. */
function Shades({ rows, values }: { rows: string[]; values: number[] }) {
  const sorted = values.toSorted((a, b) => a - b);
  const plain = sorted[values.length >> 1] ?? 0.5;
  const width = rows[0]?.length ?? 1;
  return values.map((value, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if (!/[.*]/.test(rows[y]?.[x] ?? "")) return null;
    const reach = value > plain ? (value - plain) / (1 - plain) : (plain - value) / plain;
    return (
      <g key={cell} transform={`translate(${x} ${y})`}>
        <rect
          width="1"
          height="1"
          fill={`var(--${value > plain ? "good" : "bad"})`}
          opacity={0.55 * reach}
        />
        {rows[y]?.[x] === "." && (
          <text x="0.5" y="0.62">
            {Math.round(100 * value)}
          </text>
        )}
      </g>
    );
  });
}

function Curve({ trained: { curve, outcome } }: { trained: Trained }) {
  const series = (["meals", "attacks"] as const).map((name) => ({
    name: `${name} in 100 moves`,
    points: curve.map((stretch): Point => [Number(stretch.moves), stretch[name]]),
  }));
  return (
    <>
      <Unsolved outcome={outcome} why="the model is as far as it came" />
      <LineChart xName="moves" series={series} />
    </>
  );
}

export default function LearnerPage() {
  const [{ scene, brush, species, name, options }, update] = useStored("worlds/learner", {
    scene: example("terrarium/ambush.txt", ambush),
    brush: "Plant" as Brush,
    species: "learner",
    name: "herbivore",
    options: {} as Record<string, string>,
  });
  const [trainer] = useAlgorithms("herbivore-trainer");
  const training = useTask<Trained>("worlds/learner/trained");
  const train = () =>
    training.run(async (signal, report) => {
      const trained = await resultOf(
        terrarium.streamTrainHerbivore({ name, options }, { signal }),
        report,
      );
      update({ species: "" });
      return trained;
    });
  const stored = training.result?.model?.stored;
  const own = species === "" ? stored : undefined;
  const request = { species, scene: sourceOf(scene), model: own && modelSource(own) };
  const map = useQuery((signal) => terrarium.mapValues(request, { signal }), [species, scene, own]);

  const rows = scene.text.trim().split("\n");
  const toggle = (x: number, y: number) => {
    const letter = rows[y]?.[x] === LETTERS[brush] ? "." : LETTERS[brush];
    const text = rows
      .map((row, line) => [...row].map((old, i) => (line === y && i === x ? letter : old)).join(""))
      .join("\n");
    update({ scene: { name: scene.name, text } });
  };
  const words = [
    "terrarium",
    "values",
    scene,
    ...option("species", species),
    ...option("model", own && modelText(own)),
  ];
  return (
    <div class="columns">
      <Card title="What it expects of each cell">
        <div class="toolbar">
          <Select
            label="Learner"
            choices={[
              "learner",
              "q-learner",
              ...(stored ? [["", modelText(stored)] as const] : []),
            ]}
            value={species}
            onChange={(species) => update({ species })}
          />
          <Switch
            label="A click places"
            choices={Object.keys(LETTERS) as Brush[]}
            value={brush}
            onChange={(brush) => update({ brush })}
          />
        </div>
        <Failure task={map} />
        <Ground rows={rows} label="The value map" onCell={toggle}>
          {map.result && <Shades {...map.result} />}
        </Ground>
        <p class="muted small">
          100 is a sure meal, and 0 a sure attack. Click a cell to change it.
        </p>
      </Card>
      <div class="stack">
        <Card title="Train your own">
          <Form onSubmit={train}>
            <TextField label="Name" required value={name} onChange={(name) => update({ name })} />
            <Button type="submit" kind="primary" icon="play" disabled={training.isRunning}>
              Train
            </Button>
          </Form>
          <Status task={training} doing="Learning" />
          {training.result && <Curve trained={training.result} />}
          <AlgorithmOptions
            algorithm={trainer}
            values={options}
            onChange={(options) => update({ options })}
          />
        </Card>
        <SameCall
          call={callOf(TerrariumService.method.mapValues, request, words, own && NEEDS_SERVER)}
        />
      </div>
    </div>
  );
}
