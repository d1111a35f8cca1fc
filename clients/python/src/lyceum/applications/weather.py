"""Requests for weather forecasts from hourly readings."""

from datetime import datetime

from lyceum.requests.fields import Options, spelt_options
from lyceum.sources import File, Model, model_source, source
from lyceum.v1 import weather_pb2
from lyceum.v1.common_pb2 import RunOptions


def train_weather(readings: File, station: str = "", *, hours: int = 0, change_hours: int = 0,
                  buckets: int = 0, learner: str = "", options: Options = None,
                  untempered: bool = False, test_readings: File | None = None, name: str = "",
                  run: RunOptions | None = None) -> weather_pb2.TrainWeatherRequest:
    """Learns to forecast a station's condition, and scores that on later hours."""
    return weather_pb2.TrainWeatherRequest(
        readings=source(readings), station=station, hours_ahead=hours, change_hours=change_hours,
        buckets=buckets, learner=learner, options=spelt_options(options), untempered=untempered,
        test_readings=None if test_readings is None else source(test_readings), name=name, run=run)


def update_weather(model: Model, readings: File, *, name: str | None = None,
                   run: RunOptions | None = None) -> weather_pb2.UpdateWeatherRequest:
    """Adds new readings to a model. A model that is given by name gets its next version."""
    old = model_source(model)
    return weather_pb2.UpdateWeatherRequest(
        model=old, readings=source(readings), name=old.stored.name if name is None else name,
        run=run)


def forecast_weather(model: Model, readings: File | None = None, *, at: datetime | str = "",
                     run: RunOptions | None = None) -> weather_pb2.ForecastWeatherRequest:
    """Gives the probability of each condition, by default as of the station's last reading."""
    return weather_pb2.ForecastWeatherRequest(
        model=model_source(model), readings=None if readings is None else source(readings),
        at=str(at), run=run)


def score_weather(model: Model, readings: File, *,
                  run: RunOptions | None = None) -> weather_pb2.ScoreWeatherRequest:
    """Scores a model on later readings, beside "same as now" and the commonest condition."""
    return weather_pb2.ScoreWeatherRequest(model=model_source(model), readings=source(readings),
                                           run=run)
