// What a model forecasts, from its own last readings or from later ones.
import {
  type ForecastWeatherResponse,
  type WeatherScores,
  WeatherService,
} from "@proto/weather_pb";
import { clientOf } from "@/api/client";
import { callOf, option, pathOf } from "@/api/commands";
import { type Input, sourceOf, type UploadedInput } from "@/api/input";
import { counted, percent } from "@/ui/format";
import { Meter, Table } from "@/ui/layout";

export const weather = clientOf(WeatherService);

export const forecastRequest = (model: UploadedInput, later: Input | undefined, at: string) => ({
  model: sourceOf(model),
  readings: later && sourceOf(later),
  at,
});

export const forecastCall = (model: UploadedInput, later: Input | undefined, at: string) =>
  callOf(
    WeatherService.method.forecastWeather,
    forecastRequest(model, later, at),
    ["weather", "forecast", pathOf(model.name), later, ...option("at", at)],
    "Download the model first.",
  );

export const ForecastView = ({ forecast }: { forecast: ForecastWeatherResponse }) => (
  <>
    <output class="answer" aria-label="Forecast">
      {forecast.station} at {forecast.validAt}: {forecast.conditions[0]?.name}
    </output>
    <p class="muted">
      As of {forecast.madeAt}, when it was {forecast.conditionNow || "not reported"}.
    </p>
    <div>
      {forecast.conditions.map(({ name, probability }) => (
        <Meter key={name} name={name} share={probability} text={percent(probability)} />
      ))}
    </div>
  </>
);

export const ScoresView = ({ scores }: { scores: WeatherScores }) => (
  <>
    <Table
      rows={[
        { rule: "The forecast", right: scores.accuracy, loss: scores.logLoss },
        { rule: "Same as now", right: scores.sameAsNowAccuracy },
        {
          rule: `Always ${scores.commonest}`,
          right: scores.commonestAccuracy,
          loss: scores.commonestLogLoss,
        },
      ]}
      columns={{
        Rule: ({ rule }) => rule,
        Right: ({ right }) => percent(right),
        "Log loss": ({ loss }) => loss?.toFixed(3),
      }}
    />
    <p class="muted small">
      On {counted(scores.hours, "later hour")}, from {scores.first} to {scores.last}.
    </p>
  </>
);
