"""Requests for Tanks and the terrarium."""

from lyceum.requests.fields import Options, spelt_options
from lyceum.sources import File, Model, optional_model, optional_source
from lyceum.v1 import tanks_pb2, terrarium_pb2
from lyceum.v1.common_pb2 import RunOptions


def tanks(*bots: str, rounds: int = 10, replay_round: int = 0,
          run: RunOptions | None = None) -> tanks_pb2.RunBattleRequest:
    """A battle of built-in tanks, by default one of each, with the frames of one round or none."""
    return tanks_pb2.RunBattleRequest(bots=bots, rounds=rounds, replay_round=replay_round, run=run)


def terrarium(first: str = "", second: str = "", *, worlds: int = 1, options: Options = None,
              model: Model | None = None, second_model: Model | None = None, frames: bool = False,
              run: RunOptions | None = None) -> terrarium_pb2.RunTerrariumRequest:
    """Lets one or two species of herbivore live in the same worlds, and compares them."""
    return terrarium_pb2.RunTerrariumRequest(
        first=first, second=second, worlds=worlds, options=spelt_options(options),
        include_frames=frames, first_model=optional_model(model),
        second_model=optional_model(second_model), run=run)


def train_herbivore(name: str = "", *, options: Options = None, resume: Model | None = None,
                    run: RunOptions | None = None) -> terrarium_pb2.TrainHerbivoreRequest:
    """Trains a herbivore by TD(lambda) or Q-learning."""
    return terrarium_pb2.TrainHerbivoreRequest(
        name=name, options=spelt_options(options), resume=optional_model(resume), run=run)


def value_map(scene: File | None = None, *, species: str = "",
              model: Model | None = None) -> terrarium_pb2.MapValuesRequest:
    """The reward that a learner expects on each cell of a scene."""
    return terrarium_pb2.MapValuesRequest(scene=optional_source(scene),
                                          species=species, model=optional_model(model))
