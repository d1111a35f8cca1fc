"""Times the text learner beside scikit-learn's tf-idf and SGDClassifier, tokenising included."""

import argparse
import gzip
import importlib
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))
harness = importlib.import_module("harness")

SINGLE_DOCUMENTS = 50
Corpus = tuple[list[str], list[str]]


def read(path: Path) -> Corpus:
    """The documents and the labels of `label<TAB>text` lines."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = [line.split("\t", 1) for line in content.decode().split("\n") if line]
    return [line[1] for line in lines], [line[0] for line in lines]


def measure_peer(seed: int, train: Corpus, test: Corpus) -> dict[str, float]:
    text = importlib.import_module("sklearn.feature_extraction.text")
    model = importlib.import_module("sklearn.pipeline").make_pipeline(
        text.TfidfVectorizer(sublinear_tf=True, dtype=importlib.import_module("numpy").float32),
        importlib.import_module("sklearn.linear_model").SGDClassifier(random_state=seed),
    )
    documents, labels = test
    predicted: list[Any] = []
    training = harness.cpu_seconds(lambda: model.fit(*train))
    batch = harness.cpu_seconds(lambda: predicted.append(model.predict(documents)))
    single = harness.cpu_seconds(
        lambda: [model.predict([document]) for document in documents[:SINGLE_DOCUMENTS]]
    )
    return {
        "accuracy": float((predicted[0] == labels).mean()),
        "cpu_seconds": training,
        "batch_rate": len(documents) / batch,
        "single_rate": SINGLE_DOCUMENTS / single,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="linear_text_benchmark")
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args()
    command = [path.resolve() for path in (args.program, args.train, args.test)]
    train, test = read(args.train), read(args.test)
    harness.compare(
        "text",
        lambda seed: json.loads(subprocess.check_output([*command, str(seed)])),
        lambda seed: measure_peer(seed, train, test),
        args.seeds,
    )


if __name__ == "__main__":
    main()
