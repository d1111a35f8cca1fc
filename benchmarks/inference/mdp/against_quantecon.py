#!/usr/bin/env python3
"""Times the default MDP solver beside QuantEcon's. Run it with a Python that has QuantEcon."""

import argparse
import json
import os
import subprocess
import tempfile
import time
import timeit
from importlib import import_module
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
np = import_module("numpy")
sparse = import_module("scipy.sparse")
quantecon = import_module("quantecon.markov")

ACTIONS = 4
EPSILON = 1e-6  # QuantEcon promises values within half of it.

# Lyceum's file; then for each state and action the reward, the targets and their probabilities.
Case = tuple[str, Any, Any, Any]


def grid(side: int, wall_share: float, discount: float) -> Case:
    """The 4x3 world's rules and exits on a larger square. The last state follows the exits."""
    cells = np.where(np.random.default_rng(side).random((side, side)) < wall_share, "#", ".")
    cells[:2, -1] = ["+", "-"]
    rows, columns = np.nonzero(cells != "#")
    own = np.arange(len(rows))
    numbers = np.full((side + 2, side + 2), -1)
    numbers[rows + 1, columns + 1] = own
    ahead = [numbers[rows + 1 + r, columns + 1 + c] for r, c in [(-1, 0), (0, 1), (1, 0), (0, -1)]]
    moves = np.where(np.array(ahead) < 0, own, ahead).T
    targets = np.full((len(own) + 1, ACTIONS, 3), len(own))
    targets[:-1] = np.stack([np.roll(moves, turn, axis=1) for turn in (0, 1, -1)], axis=2)
    rewards = np.full((len(own) + 1, ACTIONS), -0.04)
    exits = [numbers[1, side], numbers[2, side], len(own)]
    targets[exits], rewards[exits] = len(own), [[1], [-1], [0]]
    text = f"discount: {discount}\n" + "\n".join(map("".join, cells))
    return text, rewards, targets, np.broadcast_to([0.8, 0.1, 0.1], targets.shape)


def scattered(states: int, branches: int, discount: float) -> Case:
    """Each action leads to a few states anywhere."""
    random = np.random.default_rng(states)
    strides = random.integers(1, states // branches, (states, ACTIONS, branches))
    targets = (strides.cumsum(axis=2) + random.integers(states, size=(states, ACTIONS, 1))) % states
    chances = random.dirichlet(np.ones(branches), (states, ACTIONS))
    rewards = random.normal(size=(states, ACTIONS))
    lines = [f"discount: {discount}", f"states: {states}", f"actions: {ACTIONS}"]
    lines += [f"T:{a}:{s}:{targets[s, a, b]} {p}" for (s, a, b), p in np.ndenumerate(chances)]
    lines += [f"R:{a}:{s}:* {reward}" for (s, a), reward in np.ndenumerate(rewards)]
    return "\n".join(lines), rewards, targets, chances


def compare(program: Path, case: str, file: Path) -> None:
    kind, size, detail, discount = case.split(":")
    text, rewards, targets, chances = (
        grid(int(size), float(detail), float(discount))
        if kind == "grid"
        else scattered(int(size), int(detail), float(discount))
    )
    file.write_text(text)
    ours = json.loads(subprocess.check_output([program, file, str(EPSILON / 2)]))
    pairs = np.arange(rewards.size)
    places = (pairs.repeat(targets.shape[2]), targets.ravel())
    moves = sparse.csr_matrix((chances.ravel(), places), (rewards.size, len(rewards)))
    peer = quantecon.DiscreteDP(rewards.ravel(), moves, float(discount), *np.divmod(pairs, ACTIONS))

    def solve() -> Any:
        return peer.solve("modified_policy_iteration", epsilon=EPSILON, max_iter=100_000)

    gap = np.abs(solve().v[: len(ours["values"])] - ours["values"]).max()
    theirs = min(timeit.repeat(solve, timer=time.process_time, number=1, repeat=5))
    print(
        f"{case:22} Lyceum {ours['seconds'] * 1e3:7.2f} ms ({ours['iterations']} iterations)"
        f"  QuantEcon {theirs * 1e3:7.2f} ms  {theirs / ours['seconds']:4.1f}x  apart by {gap:.1g}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default="build/release/benchmarks/mdp_speed")
    parser.add_argument(
        "cases",
        nargs="*",
        default=["grid:300:0:0.99"],
        help="grid:SIDE:WALL_SHARE:DISCOUNT or random:STATES:BRANCHES:DISCOUNT",
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for case in arguments.cases:
            compare(arguments.program, case, Path(folder) / "model")


if __name__ == "__main__":
    main()
