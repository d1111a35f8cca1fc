"""Herbivores that head for plants: python3 bot.py TOURNAMENT, or without one a short gauntlet."""

import sys

import lyceum
from lyceum.v1.arena_pb2 import Turn


class Grazer(lyceum.Bot):
    def choose(self, turn: Turn) -> str:
        seen = self.observation(turn)
        plants = [(x, y) for y, row in enumerate(seen.rows) for x, c in enumerate(row) if c == "*"]
        return "".join(self.key(animal.x, animal.y, plants) for animal in seen.animals)

    def key(self, x: int, y: int, plants: list[tuple[int, int]]) -> str:
        to_x, to_y = min(plants, key=lambda at: abs(at[0] - x) + abs(at[1] - y), default=(24, 16))
        return ["789", "456", "123"][1 + (to_y > y) - (to_y < y)][1 + (to_x > x) - (to_x < x)]


bot = Grazer()
standings = (bot.play(sys.argv[1]) if len(sys.argv) > 1 else
             bot.gauntlet("terrarium", 2, options={"ticks": 200}))
for row in standings.rows:
    print(f"{row.entrant}: {row.points:g} of {row.games}")
