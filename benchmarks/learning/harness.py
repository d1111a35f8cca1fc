"""What the scripts that time a learner beside its peer share. Import it before any peer."""

import gzip
import importlib
import json
import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"

Figures = dict[str, float]


@dataclass(frozen=True)
class Problem:
    train: Path
    test: Path
    label: str = ""


def arrays(path: Path, label: str) -> tuple[Any, Any]:
    """The features, as 32-bit floats, and the labels of a CSV file of numbers or of IDX images."""
    numpy = importlib.import_module("numpy")
    if "images-idx3" in path.name:
        labels = path.with_name(path.name.replace("images-idx3", "labels-idx1"))
        y = numpy.frombuffer(gzip.decompress(labels.read_bytes()), "uint8", offset=8)
        x = numpy.frombuffer(gzip.decompress(path.read_bytes()), "uint8", offset=16)
        return x.reshape(len(y), -1).astype("float32"), y.astype("int64")
    table = importlib.import_module("pandas").read_csv(path, dtype={label: str})
    y = table.pop(label).to_numpy(str)
    return numpy.ascontiguousarray(table.to_numpy("float32")), y


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_ours(
    program: Path, problem: Problem, learner: str, settings: str, seed: int, threads: int = 1
) -> Figures:
    """Runs a program whose `main` is MeasureFromCommandLine."""
    words = [problem.train, problem.test, problem.label, learner, threads, seed, settings]
    output = subprocess.check_output([program, *map(str, words)], text=True)
    return dict(json.loads(output))


def medians(runs: list[Figures]) -> Figures:
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def compare(
    title: str, ours: Callable[[int], Figures], peer: Callable[[int], Figures], seeds: int = 5
) -> None:
    """Runs the two in turn for each seed, and prints the median of each figure."""
    runs = [(ours(seed), peer(seed)) for seed in range(1, seeds + 1)]
    mine, theirs = medians([run[0] for run in runs]), medians([run[1] for run in runs])
    print(title)
    for name, value in theirs.items():
        ratio = value / mine[name] if name.endswith("seconds") else mine[name] / value
        sides = f"Lyceum {mine[name]:<12.6g} peer {value:<12.6g}"
        print(f"  {name:12} {sides} {ratio:.3f}x", flush=True)
