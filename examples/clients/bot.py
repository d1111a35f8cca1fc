"""A Connect Four bot: python3 bot.py TOURNAMENT, or without one a gauntlet of levels 1 to 3."""

import sys

import lyceum
from lyceum.v1.arena_pb2 import Turn


class Central(lyceum.Bot):
    def choose(self, turn: Turn) -> str:
        columns: list[str] = [legal.move for legal in turn.view.board.legal_moves]
        return min(columns, key=lambda column: abs(int(column) - 4))


bot = Central()
standings = bot.play(sys.argv[1]) if len(sys.argv) > 1 else bot.gauntlet("connect4", 3)
for row in standings.rows:
    print(f"{row.entrant}: {row.points:g} points, {row.wins} of {row.games} games won")
