#!/usr/bin/env python3
"""Times the HMM algorithms beside hmmlearn's. Run it with a Python that has hmmlearn."""

import argparse
import json
import math
import os
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
np = import_module("numpy")
hmm = import_module("hmmlearn.hmm")

SYMBOLS = 16
CASES = ["dense:8:100000", "dense:64:10000", "dense:256:2000"]


def make_case(kind: str, states: int, steps: int) -> tuple[dict[str, Any], Any, list[int]]:
    """A seeded model under Lyceum's names, observations, and the lengths of their sequences."""
    random = np.random.default_rng(states)
    moves = random.dirichlet(np.ones(states), states)
    if kind == "left-right":
        moves = 0.99 * np.eye(states) + 0.01 * np.eye(states, k=1)
        moves[-1, -1] = 1
    model = {"start": np.full(states, 1 / states), "transitions": moves}
    if kind == "gaussian":
        model["means"] = random.normal(size=(states, 3))
        model["variances"] = random.uniform(0.5, 2, (states, 3))
        return model, random.normal(size=(steps, 3)), [steps]
    model["emissions"] = random.dirichlet(np.ones(SYMBOLS), states)
    lengths = [20] * (steps // 20) if kind == "short" else [steps]
    return model, random.integers(SYMBOLS, size=(sum(lengths), 1)), lengths


def peer_for(model: dict[str, Any]) -> Any:
    common = {"n_iter": 1, "init_params": "", "implementation": "scaling"}
    if "means" in model:
        peer = hmm.GaussianHMM(len(model["start"]), "diag", **common)
        peer.means_, peer.covars_ = model["means"], model["variances"]
    else:
        peer = hmm.CategoricalHMM(len(model["start"]), n_features=SYMBOLS, **common)
        peer.emissionprob_ = model["emissions"]
    peer.startprob_, peer.transmat_ = model["start"], model["transitions"]
    return peer


def compare(program: Path, case: str, folder: Path) -> None:
    kind, states, steps = case.split(":")
    model, seen, lengths = make_case(kind, int(states), int(steps))
    files = [folder / "model.json", folder / "seen.txt"]
    files[0].write_text(json.dumps({name: table.tolist() for name, table in model.items()}))
    with files[1].open("w") as text:
        for sequence in np.split(seen, np.cumsum(lengths)[:-1]):
            np.savetxt(text, sequence, "%.17g", footer=" ", comments="")
    ours = json.loads(subprocess.check_output([program, *files]))
    peers: dict[str, Callable[[], Any]] = {
        "smooth": lambda: peer_for(model).score_samples(seen, lengths)[1][1, 0],
        "em": lambda: peer_for(model).fit(seen, lengths).transmat_[0, 0],
        "viterbi": lambda: peer_for(model).decode(seen, lengths)[0],
    }
    for name, peer in peers.items():
        seconds, answer = ours[name]
        agrees = math.isclose(peer(), answer, rel_tol=1e-8)
        theirs = min(timeit.repeat(peer, timer=time.process_time, number=1, repeat=5))
        print(
            f"{case:22} {name:8} Lyceum {seconds * 1e3:7.2f} ms  hmmlearn {theirs * 1e3:7.2f} ms"
            f"  {theirs / seconds:5.1f}x{'' if agrees else '  ANSWERS DIFFER'}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default="build/release/benchmarks/hmm_speed")
    parser.add_argument(
        "cases", nargs="*", default=CASES, help="dense|gaussian|left-right|short:STATES:STEPS"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for case in arguments.cases:
            compare(arguments.program, case, Path(folder))


if __name__ == "__main__":
    main()
