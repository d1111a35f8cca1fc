"""Times Connect Four solvers side by side on Pons's test sets, and prints a Markdown table.

A solver is a program that takes a test set and a number of lines, prints its mean milliseconds a
position, and fails if a score is wrong. connect4_solve is ours.
"""

import argparse
import statistics
import subprocess
from pathlib import Path

SETS = ["L3_R1:500", "L2_R1:500", "L2_R2:500", "L1_R1:500", "L1_R2:100", "L1_R3:30"]


def median_milliseconds(command: list[str]) -> float:
    """Repeats a short run, up to five times or a second in all."""
    runs: list[float] = []
    while len(runs) < 5 and sum(runs) * int(command[-1]) < 1000:
        runs.append(float(subprocess.check_output(command)))
    return statistics.median(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the games data folder")
    parser.add_argument("solvers", nargs="+", metavar="NAME=PROGRAM")
    parser.add_argument("--sets", nargs="+", default=SETS, metavar="SET:LINES")
    arguments = parser.parse_args()
    solvers = dict(solver.split("=", 1) for solver in arguments.solvers)
    print("| Set | Lines |", " | ".join(solvers), "|")
    print("| --- " * (len(solvers) + 2) + "|")
    for name, lines in (each.split(":") for each in arguments.sets):
        file = str(arguments.data / "connect4" / f"Test_{name}.tsv")
        times = [median_milliseconds([program, file, lines]) for program in solvers.values()]
        print(f"| {name} | {lines} |", " | ".join(f"{each:.4g}" for each in times), "|", flush=True)


if __name__ == "__main__":
    main()
