"""Times a tree, a forest, nearest neighbours or naive Bayes beside scikit-learn's."""

import argparse
import importlib
import pickle
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))
harness = importlib.import_module("harness")

# For each comparison: our learner and its settings, and the peer's module and class.
MATCHES = {
    "tree": ("tree", "", "tree", "DecisionTreeClassifier"),
    "forest": ("forest", "", "ensemble", "RandomForestClassifier"),
    "knn": ("knn", "weights=equal scaling=none", "neighbors", "KNeighborsClassifier"),
    "gaussian": ("bayes", "", "naive_bayes", "GaussianNB"),
    "bernoulli": ("bayes", "numbers=bernoulli alpha=1", "naive_bayes", "BernoulliNB"),
    "multinomial": ("bayes", "numbers=multinomial alpha=1", "naive_bayes", "MultinomialNB"),
}
SINGLE_ROWS = 20


def measure_peer(model: Any, train: tuple[Any, Any], test: tuple[Any, Any]) -> dict[str, float]:
    rows, labels = test
    predicted: list[Any] = []
    training = harness.cpu_seconds(lambda: model.fit(*train))
    batch = harness.cpu_seconds(lambda: predicted.append(model.predict_proba(rows)))
    single = harness.cpu_seconds(
        lambda: [model.predict_proba(rows[i:][:1]) for i in range(SINGLE_ROWS)]
    )
    return {
        "accuracy": float((model.classes_[predicted[0].argmax(axis=1)] == labels).mean()),
        "cpu_seconds": training,
        "batch_rate": len(rows) / batch,
        "single_rate": SINGLE_ROWS / single,
        "model_bytes": len(pickle.dumps(model)),
    }


def generate(folder: Path) -> None:
    """Writes a table of 30 continuous columns, 12 of them informative, in 5 classes."""
    numpy = importlib.import_module("numpy")
    rows, labels = importlib.import_module("sklearn.datasets").make_classification(
        15000, 30, n_informative=12, n_classes=5, flip_y=0.03, random_state=0
    )
    table = numpy.column_stack([labels, rows])
    header = ",".join(["label"] + [f"x{i:02}" for i in range(rows.shape[1])])
    for name, part in (("train.csv", table[:10000]), ("test.csv", table[10000:])):
        numpy.savetxt(folder / name, part, "%.6g", ",", header=header, comments="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as trees_benchmark")
    parser.add_argument("match", choices=MATCHES)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("label")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--generate", type=Path, help="first write train.csv and test.csv here")
    args = parser.parse_args()
    if args.generate:
        generate(args.generate)
    learner, settings, module, name = MATCHES[args.match]
    problem = harness.Problem(args.train, args.test, args.label)
    train, test = (harness.arrays(path, args.label) for path in (args.train, args.test))
    peer = getattr(importlib.import_module(f"sklearn.{module}"), name)
    harness.compare(
        f"{args.match} on {args.train}",
        lambda seed: harness.run_ours(args.program, problem, learner, settings, seed),
        lambda seed: measure_peer(
            peer(random_state=seed) if learner in ("tree", "forest") else peer(), train, test
        ),
        args.seeds,
    )


if __name__ == "__main__":
    main()
