"""Bots for the arena. docs/arena.md is their manual."""

import abc
import logging
import time
from collections.abc import Mapping
from typing import Any

from lyceum.connection import Connection
from lyceum.errors import BadInput, Unavailable
from lyceum.replies import unpacked
from lyceum.v1 import arena_pb2, games_pb2

_PATIENCE_SECONDS = 600
_PAUSE_SECONDS = 0.1
_log = logging.getLogger("lyceum")


class Bot(abc.ABC):
    """Override `choose`. By default it connects as `Client()` does."""

    def __init__(self, client: Connection | None = None, name: str = "") -> None:
        self.client = client or Connection()
        self.name = name

    @abc.abstractmethod
    def choose(self, turn: arena_pb2.Turn) -> str | None:
        """A move, or None to resign. After an illegal move it is asked again."""

    @staticmethod
    def observation(turn: arena_pb2.Turn) -> Any:
        """What it sees: in a world a message such as a TankObservation, or else the board."""
        return unpacked(turn.view.world) if turn.view.HasField("world") else turn.view.board

    def on_result(self, game: arena_pb2.ArenaGame) -> None:
        """Called when one of its games has ended while it was connected."""

    def play(self, tournament: str) -> arena_pb2.Standings:
        """Enters, waits for the start, and plays to the end. It outlasts a server's restart."""
        self.client.call(arena_pb2.EnterRequest(tournament=tournament, bot=self.name))
        self._last_heard = time.monotonic()
        while True:
            try:
                self._attend(tournament)
                standings: arena_pb2.Standings = self.client.call(
                    arena_pb2.GetStandingsRequest(tournament=tournament))
                return standings
            except Unavailable as error:
                if time.monotonic() - self._last_heard > _PATIENCE_SECONDS:
                    raise
                if error.reason == "ARENA_ELSEWHERE":
                    _log.warning("%s", error)
                    time.sleep(1)
                time.sleep(_PAUSE_SECONDS)

    def gauntlet(self, game: str, highest_level: int = 0, *, rounds: int = 1,
                 options: Mapping[str, object] | None = None) -> arena_pb2.Standings:
        """Plays each of the game's built-in levels on both sides, in a tournament of its own."""
        texts = {name: str(value) for name, value in (options or {}).items()}
        wish = arena_pb2.Tournament(
            game=games_pb2.GamePosition(game=game, options=texts), rounds=rounds, starts_with=1,
            format=arena_pb2.Tournament.FORMAT_GAUNTLET, highest_level=highest_level)
        return self.play(self.client.call(arena_pb2.CreateTournamentRequest(tournament=wish)).name)

    def _attend(self, tournament: str) -> None:
        was_heard = False
        try:
            for notice in self.client.stream(
                    arena_pb2.AttendRequest(tournament=tournament, bot=self.name)):
                was_heard = True
                if notice.HasField("result"):
                    self.on_result(notice.result)
                if notice.HasField("turn"):
                    self._answer(notice.turn)
        finally:
            if was_heard:
                self._last_heard = time.monotonic()

    def _answer(self, turn: arena_pb2.Turn) -> None:
        while True:
            move = self.choose(turn)
            try:
                self.client.call(arena_pb2.MoveRequest(
                    turn=turn.id, move="" if move is None else str(move), resign=move is None))
                return
            except BadInput as refusal:
                if refusal.reason not in ("ILLEGAL_MOVE", "STALE_TURN"):
                    raise
                _log.warning("game %d: %s", turn.game.number, refusal)
                if refusal.reason == "STALE_TURN":
                    return
