"""Bots for the arena. docs/arena.md is their manual."""

import abc
import contextlib
import logging
import time
from typing import Any

from lyceum.connection import Connection
from lyceum.errors import BadInput, LyceumError, Unavailable
from lyceum.replies import unpacked
from lyceum.requests.fields import Options, spelt_options
from lyceum.v1 import arena_pb2, games_pb2

_PATIENCE_SECONDS = 600
_PAUSE_SECONDS = 0.1
_STOP_SECONDS = 5
_FORFEITS = {
    arena_pb2.ArenaGame.FORFEIT_TIME: "ran out of time",
    arena_pb2.ArenaGame.FORFEIT_ABSENT: "was not connected",
    arena_pb2.ArenaGame.FORFEIT_ILLEGAL_MOVES: "sent three illegal moves",
    arena_pb2.ArenaGame.FORFEIT_RESIGNED: "resigned, as it does when choose() returns None",
}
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
        self._entrant = self.client.call(
            arena_pb2.EnterRequest(tournament=tournament, bot=self.name)).name
        self._forfeited: set[int] = set()
        self._last_heard = time.monotonic()
        while True:
            try:
                self._attend(tournament)
                standings: arena_pb2.Standings = self.client.call(
                    arena_pb2.GetStandingsRequest(tournament=tournament))
                if any(row.entrant == self._entrant and row.forfeits > len(self._forfeited)
                       for row in standings.rows):
                    self._log_missed_forfeits(tournament)
                return standings
            except Unavailable as error:
                if time.monotonic() - self._last_heard > _PATIENCE_SECONDS:
                    raise
                if error.reason == "ARENA_ELSEWHERE":
                    _log.warning("%s", error)
                    time.sleep(1)
                time.sleep(_PAUSE_SECONDS)

    def gauntlet(self, game: str, highest_level: int = 0, *, rounds: int = 1,
                 options: Options = None) -> arena_pb2.Standings:
        """Plays each of the game's built-in levels on both sides, in a tournament of its own."""
        wish = arena_pb2.Tournament(
            game=games_pb2.GamePosition(game=game, options=spelt_options(options)), rounds=rounds,
            starts_with=1, format=arena_pb2.Tournament.FORMAT_GAUNTLET, highest_level=highest_level)
        name = self.client.call(arena_pb2.CreateTournamentRequest(tournament=wish)).name
        try:
            return self.play(name)
        except BaseException:
            # Or it would run on without its bot, and count against the user's quota.
            with contextlib.suppress(LyceumError):
                self.client.call(arena_pb2.StopTournamentRequest(tournament=name), _STOP_SECONDS)
            raise

    def _log_forfeit(self, game: arena_pb2.ArenaGame) -> None:
        for side in game.sides:
            is_own = side.entrant == self._entrant
            if is_own and side.forfeit and game.number not in self._forfeited:
                self._forfeited.add(game.number)
                _log.warning("game %d is forfeited: %s %s", game.number, side.entrant,
                             _FORFEITS.get(side.forfeit, "could not move"))

    def _log_missed_forfeits(self, tournament: str) -> None:
        request = arena_pb2.ListArenaGamesRequest(tournament=tournament, entrant=self._entrant)
        for page in self.client.pages(request):
            for game in page.games:
                self._log_forfeit(game)

    def _attend(self, tournament: str) -> None:
        was_heard = False
        try:
            for notice in self.client.stream(
                    arena_pb2.AttendRequest(tournament=tournament, bot=self.name)):
                was_heard = True
                if notice.HasField("result"):
                    self._log_forfeit(notice.result)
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
