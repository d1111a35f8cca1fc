#!/usr/bin/env python3
"""Rounds a second of `lyceum tanks` and of Robocode without a display, start-up excluded."""

import argparse
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

# Ours, and Robocode's samples that are most like them.
BATTLES = {
    "melee": ("beginner stalker rammer wanderer evader",
              "MyFirstRobot Tracker RamFire Walls Crazy"),
    "duel": ("beginner evader", "MyFirstRobot Crazy"),
}
JAVA_OPTIONS = ("--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED "
                "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED")


def run(command: list[str], home: Path) -> str:
    environment = {**os.environ, "HOME": str(home), "JAVA_TOOL_OPTIONS": JAVA_OPTIONS}
    environment.pop("LYCEUM_SERVER", None)
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True,
                          timeout=600).stdout


def robocode(program: str, robots: str, rounds: int, home: Path, record: bool = False) -> float:
    """With `record`, returns the mean turns of a round."""
    battle, results, turns = home / "it.battle", home / "results.txt", home / "turns.xml"
    battle.write_text("robocode.battleField.width=800\nrobocode.battleField.height=600\n"
                      f"robocode.battle.numRounds={rounds}\nrobocode.battle.selectedRobots="
                      + ",".join(f"sample.{name}" for name in robots.split()))
    run([program, "-nodisplay", "-nosound", "-battle", str(battle), "-results", str(results),
         *(["-recordXML", str(turns)] if record else [])], home)
    if f"Results for {rounds} round" not in results.read_text():
        raise RuntimeError("Robocode did not finish the battle")
    return turns.read_text().count("<turn ") / rounds if record else 0


def lyceum(program: str, bots: str, rounds: int, home: Path) -> float:
    """Returns the mean ticks of a round."""
    reply = json.loads(run([program, "tanks", *bots.split(), f"--rounds={rounds}", "--json"], home))
    return int(reply["ticks"]) / rounds


def rates(fight: Callable[[int], object], few: int, many: int) -> tuple[float, float]:
    """Rounds a second of CPU and of wall time, from what the longer battle takes more."""
    def cost(rounds: int) -> tuple[float, float]:
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
        fight(rounds)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return sum(after[:2]) - sum(before[:2]), time.monotonic() - start

    short, long = cost(few), cost(many)
    return (many - few) / (long[0] - short[0]), (many - few) / (long[1] - short[1])


def compare(name: str, options: argparse.Namespace, home: Path) -> None:
    bots, robots = BATTLES[name]
    turns = robocode(options.robocode, robots, 5, home, record=True)  # Also fills its caches.
    ticks = lyceum(options.lyceum, bots, 1000, home)
    theirs = rates(lambda rounds: robocode(options.robocode, robots, rounds, home),
                   options.rounds // 4, options.rounds)
    ours = rates(lambda rounds: lyceum(options.lyceum, bots, rounds, home), 1, 5000)
    print(f"{name}: {ticks:.0f} ticks a round, Robocode {turns:.0f}")
    for clock, own, other in zip(("CPU", "wall"), ours, theirs):
        print(f"  rounds a {clock} second: {own:.0f}, Robocode {other:.1f}: {own / other:.0f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lyceum", default="build/release/bin/lyceum")
    parser.add_argument("--robocode", default="/usr/games/robocode")
    parser.add_argument("--rounds", type=int, default=200, help="of Robocode's longer battle")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        for name in BATTLES:
            compare(name, options, Path(home))


if __name__ == "__main__":
    main()
