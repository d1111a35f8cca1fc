#!/usr/bin/env python3
"""Plays `lyceum gtp` against GNU Go on 9x9 with komi 7.5, changing colours each game."""

import argparse
import math
import subprocess
import time

GNUGO_RULES = ["--chinese-rules", "--positional-superko", "--capture-all-dead", "--never-resign"]


class Engine:
    """A program that speaks the Go Text Protocol."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for line in ("boardsize 9", "clear_board", "komi 7.5"):
            self.ask(line)

    def ask(self, line: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        answer = ""
        while (part := self.process.stdout.readline()).strip():
            answer += part
        if not answer.startswith("="):
            raise RuntimeError(f"{self.process.args!r} answered {line!r} with {answer!r}")
        return answer[1:].strip()

    def close(self) -> None:
        self.process.communicate("quit\n")


def play(ours: Engine, theirs: Engine, our_colour: str) -> tuple[list[str], float]:
    """Returns the result by each program's count, and our mean seconds a move."""
    colour, passes, seconds = "B", 0, []
    while passes < 2:
        mover, other = (ours, theirs) if colour == our_colour else (theirs, ours)
        start = time.monotonic()
        move = mover.ask(f"genmove {colour}").lower()
        if mover is ours:
            seconds.append(time.monotonic() - start)
        next_colour = "W" if colour == "B" else "B"
        if move == "resign":
            return [f"{next_colour}+R"], sum(seconds) / len(seconds)
        other.ask(f"play {colour} {move}")
        colour, passes = next_colour, passes + 1 if move == "pass" else 0
    return [ours.ask("final_score"), theirs.ask("final_score")], sum(seconds) / len(seconds)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval."""
    pull, share = 1.96**2, wins / games
    reach = 1.96 * math.sqrt(games * share * (1 - share) + pull / 4)
    return (wins + pull / 2 - reach) / (games + pull), (wins + pull / 2 + reach) / (games + pull)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lyceum", default="build/release/bin/lyceum")
    parser.add_argument("--gnugo", required=True, help="the path of GNU Go")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--move-time", default="200", help="ours, in milliseconds")
    options = parser.parse_args()
    wins = 0
    for game in range(1, options.games + 1):
        seed = ["--seed", str(game)]
        ours = Engine([options.lyceum, "gtp", "--move-time", options.move_time, *seed])
        theirs = Engine([options.gnugo, "--mode", "gtp", "--level", "10", *GNUGO_RULES, *seed])
        colour = "BW"[game % 2]
        results, seconds = play(ours, theirs, colour)
        ours.close()
        theirs.close()
        # A game is won only if both programs count it so.
        wins += all(result.startswith(colour) for result in results)
        low, high = wilson(wins, game)
        print(
            f"game {game} as {colour}: {' '.join(results)}, {seconds:.3f} s a move;"
            f" won {wins} ({wins / game:.0%}, from {low:.1%} to {high:.1%})",
            flush=True,
        )


if __name__ == "__main__":
    main()
