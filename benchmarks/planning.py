#!/usr/bin/env python3
"""Runs Lyceum and Fast Downward's lama-first on the same tasks, in turns, and compares them."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Callable

from corpus import DEFAULT_LYCEUM, Run, Task, measure, plan_cost, read_tasks, val_accepts

STATUS_BY_EXIT = {2: "refused", 3: "unsolvable", 4: "stopped"}


@dataclass(frozen=True)
class Result:
    status: str
    run: Run
    cost: float = 0


def judge(run: Run, plan: Path, task: Task, options: argparse.Namespace) -> Result:
    if run.cpu_seconds > options.time_limit:
        return Result("stopped", run)
    if options.val and not val_accepts(options.val, task, plan):
        return Result("rejected-by-val", run)
    return Result("solved", run, plan_cost(plan.read_text()))


def run_lyceum(task: Task, folder: Path, options: argparse.Namespace) -> Result:
    limits = [f"--time-limit={options.time_limit}", f"--memory-limit={options.memory_limit}"]
    run = measure([options.lyceum, "plan", task.domain, task.problem, *limits], folder)
    if run.exit_status != 0:
        return Result(STATUS_BY_EXIT.get(run.exit_status, "failed"), run)
    (folder / "plan").write_text(run.output)
    return judge(run, folder / "plan", task, options)


def run_lama(task: Task, folder: Path, options: argparse.Namespace) -> Result:
    # The driver rounds each stage's share down to whole seconds; one more keeps that fair.
    limits = [
        f"--overall-time-limit={options.time_limit + 1}",
        f"--overall-memory-limit={options.memory_limit}M",
    ]
    driver = [sys.executable, options.fast_downward, *limits, "--alias=lama-first"]
    run = measure([*driver, task.domain, task.problem], folder)
    if run.exit_status != 0:
        return Result("unsolvable" if run.exit_status in (10, 11) else "stopped", run)
    return judge(run, folder / "sas_plan", task, options)


def print_comparison(ours: list[Result], theirs: list[Result]) -> None:
    both = [(a, b) for a, b in zip(ours, theirs) if a.status == b.status == "solved"]
    slow = [(a, b) for a, b in both if b.run.cpu_seconds > 1]
    rows: list[tuple[str, list[tuple[Result, Result]], Callable[[Result], float]]] = [
        ("CPU seconds", both, lambda result: result.run.cpu_seconds),
        ("CPU seconds, lama-first over 1 s", slow, lambda result: result.run.cpu_seconds),
        ("plan cost", [(a, b) for a, b in both if a.cost and b.cost], lambda result: result.cost),
        ("peak MB", both, lambda result: result.run.peak_mb),
    ]
    for title, pairs, figure in rows:
        if pairs:
            lyceum = geometric_mean(figure(a) for a, _ in pairs)
            lama = geometric_mean(figure(b) for _, b in pairs)
            print(
                f"# {title}, geometric mean of {len(pairs)}: "
                f"lyceum {lyceum:.4g}, lama-first {lama:.4g}, ratio {lama / lyceum:.3f}"
            )


def absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="a folder with a tasks.tsv")
    parser.add_argument("--lyceum", type=absolute, default=DEFAULT_LYCEUM)
    parser.add_argument("--fast-downward", type=absolute, help="path of fast-downward.py")
    parser.add_argument("--val", type=absolute, help="path of VAL's Validate, to check each plan")
    parser.add_argument("--time-limit", type=int, default=10, help="CPU seconds a task")
    parser.add_argument("--memory-limit", type=int, default=4096, help="MB a task")
    options = parser.parse_args()

    planners = {"lyceum": run_lyceum} | ({"lama-first": run_lama} if options.fast_downward else {})
    results: dict[str, list[Result]] = {name: [] for name in planners}
    print("task\tplanner\tstatus\tcpu_seconds\tpeak_mb\tcost")
    for task in read_tasks(options.tasks):
        for name, planner in planners.items():
            with tempfile.TemporaryDirectory() as folder:
                result = planner(task, Path(folder), options)
            results[name].append(result)
            figures = f"{result.run.cpu_seconds:.4f}\t{result.run.peak_mb:.1f}\t{result.cost:.10g}"
            print(f"{task.name}\t{name}\t{result.status}\t{figures}", flush=True)

    for name, column in results.items():
        statuses = [result.status for result in column]
        counts = ", ".join(f"{statuses.count(each)} {each}" for each in sorted(set(statuses)))
        print(f"# {name}, of {len(column)}: {counts}")
    if options.fast_downward:
        print_comparison(results["lyceum"], results["lama-first"])


if __name__ == "__main__":
    main()
