#!/usr/bin/env python3
"""Compares Lyceum's structure search with bnlearn's hill climbing, on one thread."""

import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAMPLED = [f"{name}-{rows}" for name in ("child", "hailfinder", "water", "andes")
           for rows in (500, 10000)]


def scores_and_seconds(command: list[str | Path]) -> tuple[list[float], float]:
    """Runs a program that prints a score and a time on each line. The time is their median."""
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    scores = [float(line.split()[0]) for line in lines]
    return scores, statistics.median(float(line.split()[1]) for line in lines)


def table_for(name: str, data: Path, build: Path, scratch: Path) -> Path:
    """NETWORK-ROWS is a table of the data folder, or else it is sampled from the network."""
    table = data / "learning" / f"{name}.csv.gz"
    if table.exists():
        return table
    network, rows = name.rsplit("-", 1)
    table = scratch / f"{name}.csv"
    subprocess.run([build / "bin" / "lyceum", "network", "sample",
                    data / "networks" / f"{network}.bif.gz",
                    "--rows", rows, "--seed", "2027", "--out", table], check=True)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the inference data folder")
    parser.add_argument("--tables", nargs="+",
                        default=["alarm-10000", "alarm-200000", *SAMPLED])
    parser.add_argument("--rscript", default="Rscript", help="one that has bnlearn")
    parser.add_argument("--build", type=Path, default=HERE.parents[2] / "build" / "release")
    parser.add_argument("--score", choices=["bic", "bdeu"], default="bic")
    parser.add_argument("--seeds", default="3", help="each has a column order of its own")
    options = parser.parse_args()
    print("| Table | bnlearn | Seconds | Lyceum, worst seed | Seconds | Speed-up |")
    print("| --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.tables:
            table = table_for(name, options.data, options.build, Path(scratch))
            theirs, their_time = scores_and_seconds(
                [options.rscript, HERE / "bnlearn_search.R", table, options.score])
            ours, our_time = scores_and_seconds(
                [options.build / "benchmarks" / "structure_speed", table, options.score,
                 options.seeds])
            print(f"| {name} | {theirs[0]:,.1f} | {their_time:.2f} | {min(ours):,.1f} "
                  f"| {our_time:.3f} | {their_time / our_time:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
