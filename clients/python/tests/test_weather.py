from datetime import datetime

import pytest

import lyceum


def test_a_model_forecasts_is_scored_and_takes_new_readings(client):
    client.train_weather("weather/spring.csv", "Valley", hours=12, options={"l2": 100},
                         name="valley")
    forecast = client.forecast_weather("valley", "weather/june.csv", at=datetime(2024, 6, 3, 18))
    assert forecast.valid_at == "2024-06-04 06:00"
    assert sum(condition.probability for condition in forecast.conditions) == pytest.approx(1)
    scores = client.score_weather("valley", "weather/june.csv").scores
    assert scores.accuracy > max(scores.same_as_now_accuracy, scores.commonest_accuracy)
    assert client.update_weather("valley", "weather/june.csv").model.stored.version == 2
    assert client.forecast_weather("valley").made_at == "2024-06-10 23:00"
    with pytest.raises(lyceum.BadInput, match="has learnt until"):
        client.score_weather("valley", "weather/june.csv")


def test_an_update_of_a_small_model_file_is_stored(client):
    model = client.download(client.train_weather("weather/spring.csv", "Valley").model)
    client.update_weather(model, "weather/june.csv", name="updated")
    assert client.forecast_weather("updated").made_at == "2024-06-10 23:00"
