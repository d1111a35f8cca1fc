"""Fifty iterations of EM: the whole `lyceum mixture fit` command beside scikit-learn's `fit`."""

import argparse
import importlib
import json
import subprocess
import warnings
from pathlib import Path

from harness import Figures, arrays, compare, cpu_seconds, seconds_of_children

ITERATIONS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lyceum", type=Path)
    parser.add_argument("table", type=Path, help="a CSV file of numbers")
    parser.add_argument("label", help="its column to leave out")
    parser.add_argument("--components", type=int, default=10)
    arguments = parser.parse_args()
    rows = arrays(arguments.table, arguments.label)[0].astype("float64")
    warnings.simplefilter("ignore")  # It is not meant to converge.

    def ours(covariance: str, seed: int) -> Figures:
        options = f"components={arguments.components} covariance={covariance} ridge=0.001"
        command = [arguments.lyceum, "mixture", "fit", arguments.table, "--json", f"--seed={seed}"]
        command += [f"--column={arguments.label}=ignored", "--option=tolerance=0"]
        command += [f"--option={each}" for each in f"{options} iterations={ITERATIONS}".split()]
        start = seconds_of_children()
        steps = json.loads(subprocess.check_output(command))["log_likelihoods"]
        seconds = (seconds_of_children() - start) * ITERATIONS / len(steps)
        return {"cpu_seconds": seconds, "likelihood": steps[-1] / len(rows)}

    def peer(covariance: str, seed: int) -> Figures:
        model = importlib.import_module("sklearn.mixture").GaussianMixture(
            arguments.components,
            covariance_type=covariance,
            max_iter=ITERATIONS,
            tol=0,
            reg_covar=0.001 * rows.var(axis=0).mean(),
            random_state=seed,
        )
        seconds = cpu_seconds(lambda: model.fit(rows))
        return {"cpu_seconds": seconds, "likelihood": model.score(rows)}

    for own, theirs in [("full", "full"), ("diagonal", "diag")]:
        compare(own, lambda seed: ours(own, seed), lambda seed: peer(theirs, seed))


if __name__ == "__main__":
    main()
