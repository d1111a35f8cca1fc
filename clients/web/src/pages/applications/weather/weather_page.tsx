import june from "@examples/weather/june.csv";
import spring from "@examples/weather/spring.csv";
import { type WeatherModelResponse, WeatherService } from "@proto/weather_pb";
import { useState } from "preact/hooks";
import { upload } from "@/api/blobs";
import { callOf, option, pairs } from "@/api/commands";
import { example, type Input, sourceOf } from "@/api/input";
import { ModelActions } from "@/pages/classify/model_actions";
import { AlgorithmOptions, useAlgorithms } from "@/ui/catalog";
import { Button, FileButton, Form, Select, TextField } from "@/ui/controls";
import { dropTarget } from "@/ui/files";
import { Card, Notes } from "@/ui/layout";
import { SameCall } from "@/ui/same_call";
import { Failure, Status, Unsolved } from "@/ui/status";
import { useStored } from "@/ui/stored";
import { useEffectOf, useQuery, useTask } from "@/ui/task";
import { ForecastView, forecastCall, forecastRequest, ScoresView, weather } from "./forecast_view";

const SPRING = example("weather/spring.csv", spring);
const JUNE = example("weather/june.csv", june);
const SPANS = ["1", "3", "6", "12", "24"].map((it) => [it, `${it} h`] as const);
const EXAMPLE = {
  /** Null for the example, which is too large to store. */
  file: null as Input | null,
  station: "Valley",
  hours: "6",
  change: "6",
  learner: "linear",
  options: {} as Record<string, string>,
};
type Training = typeof EXAMPLE;

const trainRequest = ({ file, station, hours, change, learner, options }: Training) => ({
  readings: sourceOf(file ?? SPRING),
  station,
  hoursAhead: Number(hours),
  changeHours: Number(change),
  learner,
  options,
});

const trainCall = (it: Training) =>
  callOf(
    WeatherService.method.trainWeather,
    trainRequest(it),
    [
      "weather",
      "train",
      it.file ?? SPRING,
      ...option("station", it.station),
      ...option("hours", it.hours),
      ...option("change-hours", it.change),
      ...option("learner", it.learner),
      ...pairs("option", it.options),
    ],
    it.file ? `Run it in the folder of ${it.file.name}.` : undefined,
  );

interface OutlookProps {
  trained: WeatherModelResponse;
  /** Readings that follow those of the training. */
  offered?: Input;
}

function Outlook({ trained, offered }: OutlookProps) {
  const [at, setAt] = useState("");
  const picked = useTask<Input>();
  const updating = useTask<WeatherModelResponse>();
  const reply = updating.result ?? trained;
  const model = { name: "weather.model", sha256: reply.model?.sha256 ?? "" };
  const later = picked.result ?? offered;
  const forecast = useQuery(
    (signal) => weather.forecastWeather(forecastRequest(model, later, at), { signal }),
    [model.sha256, later, at],
    200,
  );
  const learn = (readings: Input) =>
    updating.run((signal) =>
      weather.updateWeather({ model: sourceOf(model), readings: sourceOf(readings) }, { signal }),
    );
  return (
    <>
      <Card title="Forecast">
        {forecast.result && <Unsolved outcome={forecast.result.outcome} />}
        {forecast.result?.station && <ForecastView forecast={forecast.result} />}
        <Failure task={forecast} />
        <div class="toolbar">
          <TextField
            label="As of"
            placeholder="The last reading"
            help="Such as 2024-06-03 18:00"
            value={at}
            onChange={setAt}
          />
          <FileButton
            label={later?.name ?? "Later readings"}
            onFile={(file) => picked.run((signal) => upload(file, signal))}
          />
          {later && <Button onClick={() => learn(later)}>Learn them too</Button>}
        </div>
        <Status task={picked} doing="Uploading" />
        <Status task={updating} doing="Learning" />
      </Card>
      <Card title="Scores" actions={<ModelActions key={model.sha256} model={model} />}>
        <p class="muted">{reply.summary}</p>
        {reply.scores && <ScoresView scores={reply.scores} />}
        <Notes notes={reply.notes} />
      </Card>
      <SameCall title="The same forecast" call={forecastCall(model, later, at)} />
    </>
  );
}

export default function WeatherPage() {
  const [training, update] = useStored("apps/weather", EXAMPLE);
  const task = useTask<OutlookProps>();
  const learners = useAlgorithms("learner").filter(
    ({ name }) => !["auto", "text", "regression"].includes(name),
  );
  const train = (prepare: (signal: AbortSignal) => Promise<Training> | Training) =>
    task.run(async (signal) => {
      const next = await prepare(signal);
      update(next);
      const trained = await weather.trainWeather(trainRequest(next), { signal });
      return { trained, offered: next.file ? undefined : JUNE };
    });
  const take = (file: File) =>
    train(async (signal) => ({ ...training, file: await upload(file, signal), station: "" }));
  useEffectOf([], () => train(() => training));
  const trained = task.result?.trained;

  return (
    <div class="columns narrow-first" {...dropTarget(take)}>
      <div class="stack">
        <Card
          title="Readings"
          actions={training.file && <Button onClick={() => train(() => EXAMPLE)}>Example</Button>}
        >
          <div class="drop">
            <b>{training.file?.name ?? "A made-up spring at two stations"}</b>
            <span class="muted small">
              Drop a table here with a time, a station, a condition and any measures.
            </span>
            <FileButton label="Choose a file" onFile={take} />
          </div>
          <Form onSubmit={() => train(() => training)}>
            <TextField
              label="Station"
              value={training.station}
              onChange={(station) => update({ station })}
            />
            <Select
              label="Ahead"
              choices={SPANS}
              value={training.hours}
              onChange={(hours) => update({ hours })}
            />
            <Select
              label="Changes over"
              choices={SPANS}
              value={training.change}
              onChange={(change) => update({ change })}
            />
            <Select
              label="Learner"
              choices={learners.map(({ name }) => name)}
              value={training.learner}
              onChange={(learner) => update({ learner, options: {} })}
            />
            <Button type="submit" kind="primary" icon="play">
              Train
            </Button>
          </Form>
          <AlgorithmOptions
            algorithm={learners.find(({ name }) => name === training.learner)}
            values={training.options}
            onChange={(options) => update({ options })}
          />
        </Card>
        <SameCall call={trainCall(training)} />
      </div>
      <div class="stack">
        <Status task={task} doing="Training" />
        {trained && <Unsolved outcome={trained.outcome} />}
        {task.result && trained?.model && <Outlook key={trained.model.sha256} {...task.result} />}
      </div>
    </div>
  );
}
