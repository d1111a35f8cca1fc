"""`lyceum train` with no options, as a whole command, beside scikit-learn's defaults."""

import argparse
import importlib
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from harness import Figures, compare, cpu_seconds, seconds_of_children


def ours(lyceum: Path, train: Any, test: Any, label: str, seed: int) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        train.to_csv(f"{folder}/train.csv", index=False)
        test.drop(columns=label).to_csv(f"{folder}/test.csv", index=False)

        def run(words: str, *more: str) -> list[str]:
            command = [str(lyceum.resolve()), *words.split(), *more]
            return subprocess.check_output(command, cwd=folder, text=True).splitlines()

        start = seconds_of_children()
        run(f"train train.csv --out model --seed {seed} --label", label)
        seconds = seconds_of_children() - start
        accuracy = (test[label] == run("classify model test.csv")).mean()
    return {"accuracy": accuracy, "cpu_seconds": seconds}


def peer(model: Any, train: Any, test: Any, label: str) -> Figures:
    pandas = importlib.import_module("pandas")
    x = pandas.get_dummies(pandas.concat([train, test]).drop(columns=label)).to_numpy("float32")
    x_train, x_test = x[: len(train)], x[len(train):]
    seconds = cpu_seconds(lambda: model.fit(x_train, train[label]))
    return {"accuracy": model.score(x_test, test[label]), "cpu_seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lyceum", type=Path)
    parser.add_argument("tables", type=Path, nargs="*", help="CSV files with the label last")
    parser.add_argument("--letter", type=Path, help="a folder with train.csv and test.csv")
    arguments = parser.parse_args()
    read = importlib.import_module("pandas").read_csv
    if arguments.letter:
        network = importlib.import_module("sklearn.neural_network").MLPClassifier
        scaler = importlib.import_module("sklearn.preprocessing").StandardScaler
        chain = importlib.import_module("sklearn.pipeline").make_pipeline
        rows = read(arguments.letter / "train.csv"), read(arguments.letter / "test.csv")
        compare(
            "Letter, beside the default MLP on standardised inputs",
            lambda seed: ours(arguments.lyceum, *rows, "letter", seed),
            lambda seed: peer(chain(scaler(), network(random_state=seed)), *rows, "letter"),
        )
    forest = importlib.import_module("sklearn.ensemble").RandomForestClassifier
    for path in arguments.tables:
        label = read(path, nrows=0).columns[-1]
        table = read(path, dtype={label: str})

        def split(seed: int) -> tuple[Any, Any]:
            test = table.sample(frac=0.3, random_state=seed)
            return table.drop(test.index), test

        compare(
            f"{path.stem}, beside the default forest",
            lambda seed: ours(arguments.lyceum, *split(seed), label, seed),
            lambda seed: peer(forest(random_state=seed), *split(seed), label),
        )


if __name__ == "__main__":
    main()
