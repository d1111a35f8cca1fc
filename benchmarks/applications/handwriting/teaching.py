#!/usr/bin/env python3
"""Measures what teaching gains: for each writer, the built-in model learns the first example of
each character, and is tested on the writer's other characters."""

import argparse
import gzip
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strokes", help="gzipped JSON lines with a label and a writer")
    parser.add_argument("--lyceum", default="build/release/bin/lyceum")
    parser.add_argument("--rate", default="1")
    options = parser.parse_args()

    def run(lines: list[str], *words: str) -> list[str]:
        return subprocess.run([options.lyceum, *words, "-"], input="".join(lines), text=True,
                              check=True, capture_output=True).stdout.split()

    writers: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with gzip.open(options.strokes, "rt") as file:
        for line in file:
            character = json.loads(line)
            writers[character["writer"]][character["label"]].append(line)
    right = {"before": 0, "after": 0}
    total = 0
    with tempfile.TemporaryDirectory() as folder:
        taught = str(Path(folder) / "taught")
        for hand in writers.values():
            rest = [(label, line) for label, lines in hand.items() for line in lines[1:]]
            if not rest:
                continue
            run([lines[0] for lines in hand.values()],
                "handwriting", "teach", "--rate", options.rate, "--out", taught)
            total += len(rest)
            for when, model in (("before", "handwriting"), ("after", taught)):
                guesses = run([line for _, line in rest], "classify", model)
                right[when] += sum(guess == label for guess, (label, _) in zip(guesses, rest))
    for when, count in right.items():
        print(f"{when}: {count / total:.1%} of {total}")


if __name__ == "__main__":
    main()
