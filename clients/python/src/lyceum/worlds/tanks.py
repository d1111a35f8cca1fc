"""Requests for Tanks."""

from lyceum.v1.common_pb2 import RunOptions
from lyceum.v1.tanks_pb2 import RunBattleRequest


def tanks(*bots: str, rounds: int = 10, replay_round: int = 0,
          run: RunOptions | None = None) -> RunBattleRequest:
    """A battle of built-in tanks, by default one of each, with the frames of one round or none."""
    return RunBattleRequest(bots=bots, rounds=rounds, replay_round=replay_round, run=run)
