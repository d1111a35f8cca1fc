"""Requests for games, their training and their predictions."""

from collections.abc import Iterable

from lyceum.requests.fields import Options, several, spelt_options
from lyceum.sources import Model, optional_model
from lyceum.v1 import game_training_pb2, games_pb2, prediction_pb2
from lyceum.v1.common_pb2 import RunOptions


def _position(game: str, position: str, moves: Iterable[str],
              options: Options) -> games_pb2.GamePosition:
    return games_pb2.GamePosition(game=game, position=position, moves=several(moves),
                                  options=spelt_options(options))


def move(game: str, position: str = "", *, moves: Iterable[str] = (), level: int = 0,
         time_ms: float = 0, depth: int = 0, algorithm: str = "", evaluator: str = "",
         model: Model | None = None, alternatives: int = 0, options: Options = None,
         run: RunOptions | None = None) -> games_pb2.ChooseMoveRequest:
    """Chooses a move, after `moves` have been played from `position` or from the start."""
    player = games_pb2.PlayerConfig(level=level, time_ms=time_ms, depth=depth,
                                    algorithm=algorithm, evaluator=evaluator)
    return games_pb2.ChooseMoveRequest(
        position=_position(game, position, moves, options), player=player, run=run,
        model=optional_model(model), alternatives=alternatives)


def board(game: str, position: str = "", *, moves: Iterable[str] = (),
          options: Options = None) -> games_pb2.DescribeRequest:
    """Says whose turn it is, what may be played, and what the board looks like."""
    return games_pb2.DescribeRequest(position=_position(game, position, moves, options))


def train_game(game: str, name: str = "", *, games: int | None = None, encoding: str = "",
               options: Options = None, game_options: Options = None, resume: Model | None = None,
               run: RunOptions | None = None) -> game_training_pb2.TrainGameRequest:
    """Trains an evaluator by self-play, for `move`'s model. The options are the trainer's."""
    count = {} if games is None else {"games": games}
    return game_training_pb2.TrainGameRequest(
        start=_position(game, "", (), game_options), name=name, encoding=encoding,
        options=spelt_options({**(options or {}), **count}), resume=optional_model(resume), run=run)


def predict_throws(game: str, *matches: str, predictor: str = "", adjacent: bool = False,
                   run: RunOptions | None = None) -> prediction_pb2.PredictThrowsRequest:
    """Plays against each match of an opponent's throws, such as "RPPS", and picks the next."""
    return prediction_pb2.PredictThrowsRequest(
        game=game, predictor=predictor, adjacent=adjacent, run=run,
        matches=[prediction_pb2.PredictThrowsRequest.Match(opponent=each) for each in matches])


def infer_hands(position: str, *, viewer: str = "") -> prediction_pb2.InferHandsRequest:
    """In dominoes, says who holds what and who must pass."""
    return prediction_pb2.InferHandsRequest(position=_position("dominoes", position, (), None),
                                            viewer=viewer)
