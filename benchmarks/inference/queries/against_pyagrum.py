#!/usr/bin/env python3
"""Times all marginals for each network's five queries, in Lyceum and in pyAgrum, on one thread.

Run it with a Python that has pyAgrum. Reading the file is left out and compiling is included.
"""

import argparse
import csv
import gzip
import importlib
import itertools
import json
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any


def pyagrum_ms(folder: Path, name: str, engine_name: str) -> float:
    """The median of as many runs as start within a fifth of a second."""
    gum = importlib.import_module("pyagrum")
    gum.setNumberOfThreads(1)
    text = gzip.decompress((folder / "networks" / f"{name}.bif.gz").read_bytes()).decode()
    network, states = load(gum, text)
    lines = (folder / "queries" / f"{name}.jsonl").read_text().splitlines()
    queries = [
        {variable: states[variable].index(state)
         for variable, state in json.loads(line)["evidence"].items()}
        for line in lines
    ]
    times: list[float] = []
    while sum(times) < 0.2:
        start = time.perf_counter()
        engine = getattr(gum, engine_name)(network)
        engine.setNumberOfThreads(1)
        for evidence in queries:
            engine.setEvidence(evidence)
            engine.makeInference()
            for variable in states:
                if variable not in evidence:
                    engine.posterior(variable)
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def load(gum: Any, text: str) -> tuple[Any, dict[str, list[str]]]:
    """Builds the network in code, so that it has double precision and any state names."""
    network = gum.BayesNet()
    states = {}
    for name, listed in re.findall(r"variable (\S+) \{\s*type discrete \[ \d+ \] \{ (.*) \}", text):
        states[name] = listed.split(", ")
        network.add(gum.LabelizedVariable(name, "", len(states[name])))
    for family, body in re.findall(r"probability \( (.*) \) \{([^}]*)\}", text):
        child, *parents = re.split(r" \| |, ", family)
        for parent in reversed(parents):
            network.addArc(parent, child)
        rows = {
            tuple(labels.split(", ") if labels else []): numbers.split(", ")
            for labels, numbers in re.findall(r"(?:\((.*)\)|table) (.*);", body)
        }
        combinations = itertools.product(*(states[parent] for parent in parents))
        network.cpt(child).fillWith([float(text) for key in combinations for text in rows[key]])
    return network, states


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the inference data folder")
    parser.add_argument("--program", default="build/release/benchmarks/networks_speed")
    arguments = parser.parse_args()
    table = (arguments.folder / "networks.tsv").read_text().splitlines()
    ratios = []
    print("network\tlyceum_ms\tpyagrum_ms\tratio")
    for row in csv.DictReader(table, delimiter="\t"):
        name = row["network"]
        output = subprocess.check_output([arguments.program, arguments.folder, name], text=True)
        ours = float(output.splitlines()[1].split("\t")[1])
        if not row["five_queries_ms"]:  # pyAgrum does not finish.
            print(f"{name}\t{ours}", flush=True)
            continue
        theirs = pyagrum_ms(arguments.folder, name, row["pyagrum_engine"])
        ratios.append(theirs / ours)
        print(f"{name}\t{ours}\t{theirs:.4g}\t{ratios[-1]:.1f}", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}")


if __name__ == "__main__":
    main()
