"""Requests for reading handwritten characters, 0-9 and A-Z."""

from collections.abc import Iterable, Sequence

from lyceum.sources import File, Model, model_source, source
from lyceum.v1 import handwriting_pb2
from lyceum.v1.common_pb2 import RunOptions

# One character: its strokes, each a sequence of points (x, y), with y downwards.
Strokes = Iterable[Sequence[Sequence[float]]]


def _drawing(strokes: Strokes, label: str = "") -> handwriting_pb2.PenDrawing:
    return handwriting_pb2.PenDrawing(label=label, strokes=[
        handwriting_pb2.PenDrawing.Stroke(x=[point[0] for point in stroke],
                                          y=[point[1] for point in stroke]) for stroke in strokes])


def read_handwriting(data: File | None = None, *, strokes: Strokes | None = None,
                     model: Model = "handwriting", guesses: int = 0,
                     run: RunOptions | None = None) -> handwriting_pb2.ReadHandwritingRequest:
    """Ranks the guesses for each character of a file, or for the one that `strokes` draws."""
    return handwriting_pb2.ReadHandwritingRequest(
        model=model_source(model), data=None if data is None else source(data), guesses=guesses,
        drawings=[] if strokes is None else [_drawing(strokes)], run=run)


def teach_handwriting(data: File | None = None, *, label: str = "",
                      corrections: Iterable[tuple[str, Strokes]] = (),
                      model: Model | None = None, rate: float = 0, name: str = "",
                      run: RunOptions | None = None) -> handwriting_pb2.TeachHandwritingRequest:
    """Makes a copy of a model that has learnt a file's characters, or pairs (label, strokes).

    By default it goes on from the model that is stored as `name`, or else from the built-in one.
    """
    return handwriting_pb2.TeachHandwritingRequest(
        model=None if model is None else model_source(model),
        data=None if data is None else source(data), label=label,
        drawings=[_drawing(strokes, meant) for meant, strokes in corrections], rate=rate,
        name=name, run=run)


def train_handwriting(*data: File, shapes: bool = False, preset: str = "", epochs: int = 0,
                      rate: float = 0, distortion: float | None = None,
                      test_data: File | None = None, name: str = "",
                      run: RunOptions | None = None) -> handwriting_pb2.TrainHandwritingRequest:
    """Trains a new model on labelled characters, or else on Lyceum's own stroke shapes."""
    return handwriting_pb2.TrainHandwritingRequest(
        data=map(source, data), with_shapes=shapes, preset=preset, epochs=epochs, rate=rate,
        distortion=distortion, test_data=None if test_data is None else source(test_data),
        name=name, run=run)
