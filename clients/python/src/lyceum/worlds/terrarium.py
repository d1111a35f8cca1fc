"""Requests for the terrarium."""

from lyceum.requests import Options, _options
from lyceum.sources import File, Model, model_source, source
from lyceum.v1 import terrarium_pb2
from lyceum.v1.common_pb2 import RunOptions, Source


def _model(model: Model | None) -> Source | None:
    return None if model is None else model_source(model)


def terrarium(first: str = "", second: str = "", *, worlds: int = 1, options: Options = None,
              model: Model | None = None, second_model: Model | None = None, frames: bool = False,
              run: RunOptions | None = None) -> terrarium_pb2.RunTerrariumRequest:
    """Lets one or two species of herbivore live in the same worlds, and compares them."""
    return terrarium_pb2.RunTerrariumRequest(
        first=first, second=second, worlds=worlds, options=_options(options), include_frames=frames,
        first_model=_model(model), second_model=_model(second_model), run=run)


def train_herbivore(name: str = "", *, options: Options = None, resume: Model | None = None,
                    run: RunOptions | None = None) -> terrarium_pb2.TrainHerbivoreRequest:
    """Trains a herbivore by TD(lambda) or Q-learning."""
    return terrarium_pb2.TrainHerbivoreRequest(
        name=name, options=_options(options), resume=_model(resume), run=run)


def value_map(scene: File | None = None, *, species: str = "",
              model: Model | None = None) -> terrarium_pb2.MapValuesRequest:
    """The reward that a learner expects on each cell of a scene."""
    return terrarium_pb2.MapValuesRequest(scene=None if scene is None else source(scene),
                                          species=species, model=_model(model))
