"""Times learners of tables beside scikit-learn's."""

import argparse
import gzip
import importlib
import pickle
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))
harness = importlib.import_module("harness")


@dataclass(frozen=True)
class Match:
    learner: str
    peer: str
    settings: str = ""


MATCHES = {
    "tree": Match("tree", "tree.DecisionTreeClassifier"),
    "forest": Match("forest", "ensemble.RandomForestClassifier"),
    "knn": Match("knn", "neighbors.KNeighborsClassifier", "weights=equal scaling=none"),
    "gaussian": Match("bayes", "naive_bayes.GaussianNB"),
    "multinomial": Match("bayes", "naive_bayes.MultinomialNB", "numbers=multinomial alpha=1"),
    "logistic": Match("linear", "linear_model.LogisticRegression"),
}
SINGLE_ROWS = 20
FASHION_ROWS = {"train": 10000, "t10k": 2000}


def letter(source: Path, _scratch: Path) -> Any:
    return harness.Problem(source / "train.csv", source / "test.csv", "letter")


def weather(source: Path, scratch: Path) -> Any:
    """Seattle's condition in 6 hours, from each station's readings and their 6-hour changes."""
    pandas = importlib.import_module("pandas")
    readings = ["temperature_c", "wind_direction_deg", "wind_speed_ms"]
    for part in ("train", "test"):
        hours = pandas.read_csv(source / f"hourly-{part}.csv.gz")
        table = hours.pivot(index="time", columns="station", values=readings).ffill()
        table.columns = [" ".join(names) for names in table.columns]
        table = table.join(table.diff(6).round(3).add_suffix(" change"))
        table["label"] = hours[hours.station == "Seattle"].set_index("time").condition.shift(-6)
        table.dropna().to_csv(scratch / f"{part}.csv", index=False)
    return harness.Problem(scratch / "train.csv", scratch / "test.csv", "label")


def fashion(source: Path, scratch: Path) -> Any:
    """The first images of each file."""
    for part, rows in FASHION_ROWS.items():
        for kind, size in (("images-idx3", 16 + 784 * rows), ("labels-idx1", 8 + rows)):
            name = f"{part}-{kind}-ubyte.gz"
            with gzip.open(source / name) as whole:
                start = whole.read(size)
            shortened = start[:4] + rows.to_bytes(4, "big") + start[8:]
            (scratch / name).write_bytes(gzip.compress(shortened, 1))
    return harness.Problem(*(scratch / f"{part}-images-idx3-ubyte.gz" for part in FASHION_ROWS))


PROBLEMS = {"letter": letter, "weather": weather, "fashion": fashion}


def make_peer(match: Match, seed: int) -> Any:
    module, name = match.peer.split(".")
    model = getattr(importlib.import_module(f"sklearn.{module}"), name)()
    if "random_state" in model.get_params():
        model.set_params(random_state=seed)
    if match.learner != "linear":
        return model
    scaler = importlib.import_module("sklearn.preprocessing").StandardScaler()
    return importlib.import_module("sklearn.pipeline").make_pipeline(scaler, model)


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


def run_match(program: Path, problem: Any, name: str, seeds: int) -> None:
    match = MATCHES[name]

    def ours(seed: int, threads: int = 1) -> Any:
        return harness.run_ours(program, problem, match.learner, match.settings, seed, threads)

    train, test = (harness.arrays(path, problem.label) for path in (problem.train, problem.test))
    harness.compare(
        name, ours, lambda seed: measure_peer(make_peer(match, seed), train, test), seeds
    )
    if name == "forest":
        harness.compare(
            "forest on two threads; the peer is Lyceum on one",
            lambda seed: ours(seed, 2),
            lambda seed: {"wall_seconds": ours(seed)["wall_seconds"]},
            seeds,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="learner_benchmark")
    parser.add_argument("problem", choices=PROBLEMS)
    parser.add_argument("folder", type=Path, help="with the problem's files")
    parser.add_argument("matches", choices=MATCHES, nargs="+")
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        problem = PROBLEMS[args.problem](args.folder.resolve(), Path(scratch))
        for name in args.matches:
            run_match(args.program.resolve(), problem, name, args.seeds)


if __name__ == "__main__":
    main()
