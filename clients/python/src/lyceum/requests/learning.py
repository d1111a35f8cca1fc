"""Requests for classifiers and mixtures."""

from collections.abc import Iterable, Mapping

from lyceum.requests.fields import Options, chosen, several, spelt, spelt_options
from lyceum.sources import File, Model, model_source, optional_source, source
from lyceum.v1 import learning_pb2, mixtures_pb2
from lyceum.v1.common_pb2 import RunOptions

_KINDS = {"number": learning_pb2.COLUMN_KIND_NUMBER, "date": learning_pb2.COLUMN_KIND_DATE,
          "category": learning_pb2.COLUMN_KIND_CATEGORY, "text": learning_pb2.COLUMN_KIND_TEXT,
          "ignored": learning_pb2.COLUMN_KIND_IGNORED}


def _settings(label: str, learner: str, options: Options, columns: Mapping[str, str] | None,
              missing: Iterable[str]) -> learning_pb2.TrainingSettings:
    kinds = {name: chosen("a column's kind", kind, _KINDS)
             for name, kind in (columns or {}).items()}
    return learning_pb2.TrainingSettings(label=label, learner=learner, columns=kinds,
                                         options=spelt_options(options),
                                         missing_words=several(missing))


def train(data: File, *, name: str = "", label: str = "", learner: str = "",
          options: Options = None, columns: Mapping[str, str] | None = None,
          missing: Iterable[str] = (), labels: File | None = None, test_data: File | None = None,
          test_labels: File | None = None,
          run: RunOptions | None = None) -> learning_pb2.TrainRequest:
    """Learns a model from a table. With a name the server keeps it; without, for a day.

    `columns` gives a column's kind, such as "category" or "ignored". `labels` are for IDX data.
    """
    return learning_pb2.TrainRequest(
        data=source(data), labels=optional_source(labels), name=name, run=run,
        settings=_settings(label, learner, options, columns, missing),
        test_data=optional_source(test_data), test_labels=optional_source(test_labels))


def classify(model: Model, data: File | None = None, *,
             rows: Mapping[str, object] | Iterable[Mapping[str, object]] = (),
             texts: Iterable[str] = (), labels_only: bool = False,
             run: RunOptions | None = None) -> learning_pb2.ClassifyRequest:
    """Predicts a label for each row of a file, each of `rows`, or each of `texts`."""
    listed = [rows] if isinstance(rows, Mapping) else list(rows)
    if not all(hasattr(row, "items") for row in listed):
        raise TypeError("each of the rows is a mapping from a column's name to its value")
    cells = ({column: spelt(cell) for column, cell in row.items()} for row in listed)
    return learning_pb2.ClassifyRequest(
        model=model_source(model), data=optional_source(data),
        rows=[learning_pb2.ClassifyRequest.Row(cells=each) for each in cells],
        texts=several(texts), labels_only=labels_only, run=run)


def fit_mixture(data: File, *, name: str = "", label: str = "", options: Options = None,
                arcs: Iterable[tuple[str, str]] = (), columns: Mapping[str, str] | None = None,
                missing: Iterable[str] = (),
                run: RunOptions | None = None) -> mixtures_pb2.FitMixtureRequest:
    """Fits a Gaussian mixture, or with a label one to each class. An arc is (parent, child)."""
    return mixtures_pb2.FitMixtureRequest(
        data=source(data), name=name, run=run,
        settings=_settings(label, "", options, columns, missing),
        arcs=[mixtures_pb2.FitMixtureRequest.Arc(parent=parent, child=child)
              for parent, child in arcs])


def sample_mixture(model: Model, rows: int = 0, *, scale: float | None = None,
                   run: RunOptions | None = None) -> mixtures_pb2.SampleMixtureRequest:
    """Draws synthetic rows, as CSV, with every covariance multiplied by `scale`."""
    return mixtures_pb2.SampleMixtureRequest(model=model_source(model), rows=rows, scale=scale,
                                             run=run)
