"""Times networks beside PyTorch, scikit-learn and ONNX Runtime."""

import argparse
import importlib
import io
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))
harness = importlib.import_module("harness")
numpy = importlib.import_module("numpy")
torch = importlib.import_module("torch")

Figures = dict[str, float]
Arrays = tuple[Any, Any]

SMALL = "layers=128,128"
LARGE = "layers=256,256,256"
# For each accuracy: our settings and epochs, which `choose` found, and PyTorch's recipe.
RACES: dict[float, tuple[str, int, dict[str, Any]]] = {
    0.974: (SMALL, 12, dict(layers=[128] * 2, epochs=10, batch=256, rate=0.03, smoothing=0.05)),
    0.985: (
        f"{LARGE} members=3",
        26,
        dict(layers=[256] * 3, epochs=40, batch=128, rate=0.01, smoothing=0.1),
    ),
}
CLASSIC = "layers=45 activation=sigmoid loss=squared optimiser=sgd momentum=0.58"
VALIDATION_ROWS = 3000


def standardised(problem: Any) -> tuple[Arrays, Arrays]:
    (x, y), (test_x, test_y) = (
        harness.arrays(path, problem.label) for path in (problem.train, problem.test)
    )
    classes, mean, deviation = numpy.unique(y), x.mean(axis=0), x.std(axis=0)
    return (
        ((x - mean) / deviation, classes.searchsorted(y)),
        ((test_x - mean) / deviation, classes.searchsorted(test_y)),
    )


def torch_network(sizes: list[int]) -> Any:
    parts = []
    for inputs, units in zip(sizes, sizes[1:]):
        parts += [torch.nn.Linear(inputs, units), torch.nn.ReLU()]
    return torch.nn.Sequential(*parts[:-1])


def train_torch(train: Arrays, test: Arrays, recipe: dict[str, Any], seed: int) -> Figures:
    """Fused AdamW with a one-cycle schedule."""
    torch.manual_seed(seed)
    x, y = map(torch.from_numpy, train)
    network = torch_network([x.shape[1], *recipe["layers"], int(y.max()) + 1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = recipe["epochs"] * -(-len(x) // recipe["batch"])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe["rate"], steps, pct_start=0.2)
    loss = torch.nn.CrossEntropyLoss(label_smoothing=recipe["smoothing"])

    def fit() -> None:
        for _ in range(recipe["epochs"]):
            for rows in torch.randperm(len(x)).split(recipe["batch"]):
                optimiser.zero_grad()
                loss(network(x[rows]), y[rows]).backward()
                optimiser.step()
                schedule.step()

    seconds = harness.cpu_seconds(fit)
    predicted = network(torch.from_numpy(test[0])).argmax(dim=1).numpy()
    return {"accuracy": float((predicted == test[1]).mean()), "cpu_seconds": seconds}


def train_scikit_learn(train: Arrays, test: Arrays, seed: int) -> Figures:
    model = importlib.import_module("sklearn.neural_network").MLPClassifier(
        [256], batch_size=128, max_iter=1, random_state=seed
    )
    seconds = harness.cpu_seconds(lambda: model.fit(*train))
    return {"accuracy": model.score(*test), "cpu_seconds": seconds}


def predict_onnx(rows: Any, _seed: int) -> Figures:
    """Its kernels are dense, so untrained weights take it as long as trained ones."""
    runtime = importlib.import_module("onnxruntime")
    network = torch_network([16, 128, 128, 26]).append(torch.nn.Softmax(dim=1))
    model = io.BytesIO()
    torch.onnx.export(network, torch.from_numpy(rows), model, dynamo=False,
                      input_names=["x"], dynamic_axes={"x": [0]})
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    session = runtime.InferenceSession(model.getvalue(), options)

    def rate(block: int, passes: int) -> float:
        feeds = [{"x": part} for part in numpy.split(rows, range(block, len(rows), block))] * passes
        seconds: float = harness.cpu_seconds(lambda: [session.run(None, feed) for feed in feeds])
        return passes * len(rows) / seconds

    return {"batch_rate": max(rate(512, 40), rate(len(rows), 40)), "single_rate": rate(1, 5)}


def ours(program: Path, problem: Any, settings: str, seed: int, threads: int = 1) -> Figures:
    return dict(harness.run_ours(program, problem, "network", settings, seed, threads))


def median_of_ours(program: Path, problem: Any, settings: str) -> Figures:
    return dict(harness.medians([ours(program, problem, settings, seed) for seed in range(1, 6)]))


def choose(program: Path, letter: Any) -> None:
    """Finds how many epochs reach each accuracy on the last rows of the training file."""
    header, *rows = letter.train.read_text().splitlines(keepends=True)
    with tempfile.TemporaryDirectory() as folder:
        split = harness.Problem(Path(folder, "kept.csv"), Path(folder, "held.csv"), letter.label)
        split.train.write_text("".join([header, *rows[:-VALIDATION_ROWS]]))
        split.test.write_text("".join([header, *rows[-VALIDATION_ROWS:]]))
        for target, (settings, _, _) in RACES.items():
            for epochs in (8, 12, 18, 26, 36):
                figures = median_of_ours(program, split, f"{settings} epochs={epochs}")
                print(f"{settings} epochs={epochs} gives {figures['accuracy']}", flush=True)
                if figures["accuracy"] >= target:
                    break


def race_on_letter(program: Path, letter: Any, target: float) -> None:
    settings, epochs, recipe = RACES[target]
    harness.compare(
        f"Letter to {target:.1%}, beside PyTorch",
        partial(ours, program, letter, f"{settings} epochs={epochs}"),
        partial(train_torch, *standardised(letter), recipe),
    )


def race_on_fashion(program: Path, folder: Path) -> None:
    paths = [folder / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k")]
    train, test = ((x / 255, y) for x, y in (harness.arrays(path, "") for path in paths))
    mine = partial(ours, program, harness.Problem(*paths), "layers=256 epochs=1 batch=128")
    recipe = dict(layers=[256], epochs=1, batch=128, rate=0.005, smoothing=0)
    for name, peer in (
        ("PyTorch", partial(train_torch, train, test, recipe)),
        ("scikit-learn", partial(train_scikit_learn, train, test)),
    ):
        harness.compare(f"Fashion-MNIST, beside {name}", mine, peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="learner_benchmark")
    parser.add_argument("letter", type=Path, help="the folder of Letter's train.csv and test.csv")
    parser.add_argument("fashion", type=Path, help="the folder of Fashion-MNIST's IDX files")
    parser.add_argument("--only", nargs="+", metavar="PART")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    program = args.program
    letter = harness.Problem(args.letter / "train.csv", args.letter / "test.csv", "letter")
    small, large = f"{SMALL} epochs={RACES[0.974][1]}", f"{LARGE} epochs=40"
    parts: dict[str, Any] = {
        "choose": lambda: choose(program, letter),
        "default": lambda: print("No options", median_of_ours(program, letter, "")),
        "classic": lambda: print(CLASSIC, median_of_ours(program, letter, CLASSIC)),
        "small": lambda: race_on_letter(program, letter, 0.974),
        "large": lambda: race_on_letter(program, letter, 0.985),
        "fashion": lambda: race_on_fashion(program, args.fashion),
        "predict": lambda: harness.compare(
            "Prediction, beside ONNX Runtime",
            partial(ours, program, letter, small),
            partial(predict_onnx, standardised(letter)[1][0]),
        ),
        "threads": lambda: harness.compare(
            "Two threads, beside one",
            partial(ours, program, letter, large, threads=2),
            partial(ours, program, letter, large),
        ),
    }
    for name in args.only or parts:
        if name not in parts:
            parser.error(f"the parts are {', '.join(parts)}")
        parts[name]()


if __name__ == "__main__":
    main()
