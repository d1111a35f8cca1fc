#!/usr/bin/env python3
"""Forecasts Seattle's condition with Lyceum and with LightGBM, which gets the stations' readings
and their 6-hour changes. Run it with a Python that has LightGBM."""

import argparse
import csv
import gzip
import importlib
import json
import math
import subprocess
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

lightgbm = importlib.import_module("lightgbm")
numpy = importlib.import_module("numpy")

MEASURES = ("temperature_c", "wind_direction_deg", "wind_speed_ms")
CONDITIONS = ("clear", "cloudy", "fog", "partly_cloudy", "rain", "snow")


def examples(path: Path, hours: int) -> tuple[Any, Any]:
    with gzip.open(path, "rt") as file:
        readings = {
            (datetime.fromisoformat(row["time"]), row["station"]):
                [CONDITIONS.index(row["condition"]) if row["condition"] else math.nan,
                 *(float(row[name] or "nan") for name in MEASURES)]
            for row in csv.DictReader(file)}
    stations = sorted({station for _, station in readings})
    missing = [math.nan] * (1 + len(MEASURES))
    rows, labels = [], []
    for (now, station), present in readings.items():
        coming = readings.get((now + timedelta(hours=hours), station), missing)[0]
        if station != "Seattle" or math.isnan(coming) or math.isnan(present[0]):
            continue
        row: list[float] = [now.hour, now.month]
        for each in stations:
            values = readings.get((now, each), missing)
            before = readings.get((now - timedelta(hours=6), each), missing)
            row += [*values, before[0], *(a - b for a, b in zip(values[1:], before[1:]))]
        rows.append(row)
        labels.append(int(coming))
    return numpy.array(rows), numpy.array(labels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with hourly-train.csv.gz and hourly-test.csv.gz")
    parser.add_argument("--lyceum", default="build/release/bin/lyceum")
    options = parser.parse_args()
    train, test = (options.folder / f"hourly-{part}.csv.gz" for part in ("train", "test"))
    for hours in (6, 12):
        for learner in ("bayes", "linear"):
            reply = json.loads(subprocess.check_output(
                [options.lyceum, "weather", "train", train, "--test", test, "--station", "Seattle",
                 "--hours", str(hours), "--learner", learner, "--json"]))
            scores = reply["scores"]
            print(f"{hours} h, {learner}: {scores['accuracy']:.4f}, {scores['log_loss']:.4f}, "
                  f"{reply['usage']['cpu_seconds']:.2f} s")
        print(f"{hours} h, same as now: {scores['same_as_now_accuracy']:.4f}; commonest: "
              f"{scores['commonest_accuracy']:.4f}, {scores['commonest_log_loss']:.4f}")
        training, (rows, labels) = examples(train, hours), examples(test, hours)
        start = time.process_time()
        settings = {"objective": "multiclass", "num_class": len(CONDITIONS), "learning_rate": 0.03,
                    "num_threads": 1, "verbosity": -1}
        chances = lightgbm.train(settings, lightgbm.Dataset(*training)).predict(rows, num_threads=1)
        loss = -numpy.log(chances[numpy.arange(len(labels)), labels].clip(1e-15)).mean()
        print(f"{hours} h, LightGBM: {(chances.argmax(axis=1) == labels).mean():.4f}, {loss:.4f}, "
              f"{time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
