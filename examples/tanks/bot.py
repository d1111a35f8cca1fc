"""A tank that circles its enemy: python3 bot.py TOURNAMENT, or without one a short gauntlet."""

import sys

import lyceum
from lyceum.v1.arena_pb2 import Turn


class Circler(lyceum.Bot):
    def choose(self, turn: Turn) -> str:
        seen = self.observation(turn)
        if not seen.scans:
            return "speed=4 turn=5 radar=45"
        tank, enemy = seen.tank, seen.scans[0]
        body, gun, radar = ((enemy.direction - heading + 180) % 360 - 180 for heading in
                            (tank.heading + 70, tank.gun_heading, tank.radar_heading))
        return f"speed=6 turn={body} gun={gun} radar={2 * radar} fire={3 if abs(gun) < 6 else 0}"


bot = Circler()
standings = bot.play(sys.argv[1]) if len(sys.argv) > 1 else bot.gauntlet("tanks", 3)
for row in standings.rows:
    print(f"{row.entrant}: {row.points:g} of {row.games}")
