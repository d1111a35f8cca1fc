import subprocess
import sys
import time

import lyceum
from lyceum.v1 import arena_pb2


def test_a_battle_has_a_table_and_frames(client):
    reply = client.tanks("beginner", "rammer", rounds=3, replay_round=2, run=lyceum.limits(seed=1))
    assert [(row.bot, row.firsts) for row in reply.rows] == [("rammer", 3), ("beginner", 0)]
    assert [tank.energy for tank in reply.frames[0].tanks] == [100, 100]


def test_the_example_tank_beats_the_beginner(server, client):
    wish = arena_pb2.Tournament(name="duel", game={"game": "tanks"}, starts_with=1, seed=1,
                                entrants=[{"built_in": {"algorithm": "beginner"}}])
    client.call(arena_pb2.CreateTournamentRequest(tournament=wish))
    printed = subprocess.run([sys.executable, "tanks/bot.py", "duel"], capture_output=True,
                             text=True, check=True).stdout
    assert printed.startswith("admin: 2 of 2\n")


def test_a_melee_goes_on_as_before_after_a_crash_of_the_server(server):
    class Spinner(lyceum.Bot):
        crash_at = None

        def choose(self, turn):
            if self.observation(turn).tick == self.crash_at:
                self.crash_at = None
                time.sleep(0.7)
                server.kill()
                server.start()
            return "speed=5 turn=9 fire=1"

    def scores(name, crash_at):
        wish = arena_pb2.Tournament(
            name=name, game={"game": "tanks"}, format="FORMAT_MELEE", starts_with=1, seed=2,
            entrants=[{"built_in": {"algorithm": bot}} for bot in ("evader", "stalker")])
        bot = Spinner()
        bot.crash_at = crash_at
        bot.client.call(arena_pb2.CreateTournamentRequest(tournament=wish))
        bot.play(name)
        assert bot.crash_at is None
        game = bot.client.call(arena_pb2.ListArenaGamesRequest(tournament=name)).games[0]
        return [(side.entrant, side.score, side.forfeit) for side in game.sides]

    assert scores("rough", 50) == scores("calm", None)
