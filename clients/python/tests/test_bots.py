import subprocess
import sys

import pytest

import lyceum
from lyceum.v1 import arena_pb2


class First(lyceum.Bot):
    def choose(self, turn):
        return turn.view.board.legal_moves[0].move


def test_the_example_bot_runs_a_gauntlet(server):
    lines = subprocess.run([sys.executable, "clients/bot.py"], capture_output=True, text=True,
                           check=True).stdout.splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "admin", "[level 3]", "[level 2]", "[level 1]"]
    assert lines[0].endswith(" of 6 games won")


def test_a_bot_that_asks_the_server_for_its_moves_never_loses_at_tictactoe(client):
    class Perfect(lyceum.Bot):
        def choose(self, turn):
            return client.move("tictactoe", moves=turn.view.position.moves, depth=9).move

    wish = arena_pb2.Tournament(game={"game": "tictactoe"}, plain_start=True, starts_with=1,
                                rounds=5, entrants=[{"built_in": {"level": 1}}])
    name = client.call(arena_pb2.CreateTournamentRequest(tournament=wish)).name
    own = Perfect(client, "perfect").play(name).rows[0]
    assert (own.entrant, own.games, own.losses) == ("admin/perfect", 10, 0)


def test_a_bot_outlasts_a_crash_of_the_server(server):
    class Crasher(First):
        turns = 0

        def choose(self, turn):
            self.turns += 1
            if self.turns == 5:
                server.kill()
                server.start()
            return super().choose(turn)

    own = Crasher().gauntlet("connect4", 2).rows[0]
    assert (own.games, own.forfeits) == (4, 0)


def test_illegal_moves_and_resignations_are_forfeits(server, caplog):
    class Hopeless(lyceum.Bot):
        reasons = []

        def choose(self, turn):
            return "99" if turn.side == 0 else None

        def on_result(self, game):
            self.reasons.append(max(side.forfeit for side in game.sides))

    assert Hopeless().gauntlet("connect4", 1).rows[0].forfeits == 2
    assert Hopeless.reasons == [arena_pb2.ArenaGame.FORFEIT_ILLEGAL_MOVES,
                                arena_pb2.ArenaGame.FORFEIT_RESIGNED]
    assert caplog.text.count("the game is lost by a third illegal move") == 1
    assert [line for line in caplog.messages if "forfeited" in line] == [
        "game 1 is forfeited: admin sent three illegal moves",
        "game 2 is forfeited: admin resigned, as it does when choose() returns None"]


def test_forfeits_that_a_bot_did_not_hear_of_are_logged_at_the_end(client, caplog):
    wish = arena_pb2.Tournament(name="cup", game={"game": "connect4"}, starts_with=1,
                                move_seconds=0.01, bank_seconds=0,
                                entrants=[{"built_in": {"level": 1}}])
    client.call(arena_pb2.CreateTournamentRequest(tournament=wish))
    client.call(arena_pb2.EnterRequest(tournament="cup"))
    list(client.stream(arena_pb2.AttendRequest(tournament="cup")))
    First(client).play("cup")
    assert caplog.messages == [f"game {n} is forfeited: admin ran out of time" for n in (1, 2)]


@pytest.mark.parametrize("failure", [ZeroDivisionError, KeyboardInterrupt])
def test_a_gauntlet_is_stopped_when_its_bot_fails(client, failure):
    class Broken(lyceum.Bot):
        def choose(self, turn):
            raise failure

    with pytest.raises(failure):
        Broken(client).gauntlet("connect4", 1)
    [left] = client.call(arena_pb2.ListTournamentsRequest()).tournaments
    assert left.state == arena_pb2.Tournament.STATE_STOPPED


def test_a_bot_that_is_started_twice_is_told_so(client):
    wish = arena_pb2.Tournament(name="cup", game={"game": "connect4"})
    client.call(arena_pb2.CreateTournamentRequest(tournament=wish))
    client.call(arena_pb2.EnterRequest(tournament="cup"))
    older, newer = (client.stream(arena_pb2.AttendRequest(tournament="cup")) for _ in range(2))
    next(older)
    next(newer)
    with pytest.raises(lyceum.BadInput, match="started twice"):
        next(older)


def test_a_withdrawal_dismisses_its_bot_and_leaves_a_later_one_connected(client):
    wish = arena_pb2.Tournament(name="cup", game={"game": "connect4"},
                                entrants=[{"built_in": {"level": 1}}])
    client.call(arena_pb2.CreateTournamentRequest(tournament=wish))
    streams = {}
    for bot in ("early", "late"):
        client.call(arena_pb2.EnterRequest(tournament="cup", bot=bot))
        streams[bot] = client.stream(arena_pb2.AttendRequest(tournament="cup", bot=bot), 60)
        next(streams[bot])
    client.call(arena_pb2.WithdrawRequest(tournament="cup", entrant="admin/early"))
    with pytest.raises(lyceum.BadInput, match="'admin/early' was withdrawn"):
        next(streams["early"])
    client.call(arena_pb2.StartTournamentRequest(tournament="cup"))
    turn = next(notice.turn for notice in streams["late"] if notice.HasField("turn"))
    assert turn.game.sides[turn.side].entrant == "admin/late"
