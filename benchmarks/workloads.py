"""An input of any size for each kind of work, with its command and its request."""

import datetime
import importlib
import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

lyceum = importlib.import_module("lyceum")
requests = lyceum.requests
EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


@dataclass(frozen=True)
class Workload:
    large: int  # A size that takes about a twentieth of a second.
    write: Callable[[int, Random], str]
    command: str  # FILE stands for what `write` gives, and MODEL for what `trained_by` makes.
    request: Callable[[Path], Any]
    trained_by: str = ""  # A command that takes a small FILE.


def message(name: str, **fields: Any) -> Any:
    module, _, kind = name.partition(".")
    files = {key: lyceum.sources.source(it) for key, it in fields.items() if isinstance(it, Path)}
    return getattr(importlib.import_module(f"lyceum.v1.{module}_pb2"), kind)(**fields | files)


def application(module: str) -> Any:
    return importlib.import_module(f"lyceum.applications.{module}")


def towers(blocks: int, draw: Random) -> str:
    names = [f"b{i}" for i in range(blocks)]
    goal = " ".join(draw.sample(names, 2))
    facts = " ".join(f"(on-table {name}) (clear {name})" for name in names)
    return (f"(define (problem p) (:domain blocks) (:objects {' '.join(names)} - block)"
            f"(:init (arm-free) {facts}) (:goal (on {goal})))")


def table(rows: int, draw: Random) -> str:
    lines = ["a,b,c,d,e,kind"]
    for _ in range(rows):
        cells = [draw.gauss(0, 1) for _ in range(5)]
        lines.append(",".join(f"{cell:.3f}" for cell in cells) + "," + "xyz"[int(sum(cells)) % 3])
    return "\n".join(lines)


def categories(rows: int, draw: Random) -> str:
    lines = [",".join("abcdefgh")]
    for _ in range(rows):
        cells = [draw.randrange(3)]
        while len(cells) < 8:
            cells.append(cells[-1] if draw.random() < 0.6 else draw.randrange(3))
        lines.append(",".join("xyz"[cell] for cell in cells))
    return "\n".join(lines)


def documents(count: int, draw: Random) -> str:
    return "\n".join(
        f"topic{i % 5}\t" + " ".join(f"w{int(draw.paretovariate(0.4)) % 50_000}{'abcde'[i % 5] * k}"
                                     for k in draw.choices((0, 1), (9, 1), k=40))
        for i in range(count))


def tree_network(variables: int, draw: Random) -> str:
    lines = [f"variable v{i} {{ type discrete [2] {{ a, b }}; }}" for i in range(variables)]
    lines.append("probability (v0) { table 0.5, 0.5; }")
    for i in range(1, variables):
        p = draw.randrange(1, 100)
        lines.append(f"probability (v{i} | v{draw.randrange(i)}) "
                     f"{{ (a) {p / 100}, {(100 - p) / 100}; (b) 0.3, 0.7; }}")
    return "network n {}\n" + "\n".join(lines)


def grid(cells: int, draw: Random, wall: str, blank: str = "") -> list[str]:
    """Its edge is open, so that the corners are connected."""
    side = math.isqrt(cells)
    return [blank.join(wall if 0 < min(x, y) and max(x, y) < side - 1 and draw.random() < 0.2
                       else "." for x in range(side)) for y in range(side)]


def moving_ai(cells: int, draw: Random) -> str:
    rows = grid(cells, draw, "@")
    rows[40] = "." * len(rows)  # The goal's.
    return f"type octile\nheight {len(rows)}\nwidth {len(rows)}\nmap\n" + "\n".join(rows)


def graph(nodes: int, draw: Random) -> str:
    arcs = (f"n{i} -- n{i - draw.randint(1, min(i, 20))} {draw.randint(1, 99)}, n{i - 1} 50"
            for i in range(1, nodes))
    return f"start: n0\ngoal: n{nodes - 1}\n" + "\n".join(arcs)


def easy_clauses(variables: int, draw: Random) -> str:
    clauses = (" ".join(str(draw.choice((1, -1)) * v) for v in draw.sample(range(1, variables), 3))
               for _ in range(2 * variables))
    return f"p cnf {variables} {2 * variables}\n" + " 0\n".join(clauses) + " 0\n"


def implications(count: int, draw: Random) -> str:
    rules = (f"fof(r{i}, axiom, ![X]: (p{draw.randrange(i)}(X) => p{i}(X)))."
             for i in range(1, count))
    return "\n".join(["fof(a, axiom, p0(c)).", *rules, f"fof(g, conjecture, p{count - 1}(c))."])


def colouring(variables: int, draw: Random) -> str:
    lines = [f"var 1..5: x{i} :: output_var;" for i in range(variables)]
    lines += [f"constraint int_ne(x{i}, x{draw.randrange(max(i - 9, 0), i)});"
              for i in range(1, variables) for _ in range(2)]
    return "\n".join(lines) + "\nsolve satisfy;"


def readings(hours: int, draw: Random) -> str:
    start = datetime.datetime(2000, 1, 1)
    return "time,station,condition,temperature\n" + "\n".join(
        f"{start + datetime.timedelta(hours=hour)},{station},{draw.choice(('rain', 'clear'))},"
        f"{draw.gauss(10, 5):.1f}" for hour in range(hours) for station in "AB")


def scribbles(count: int, draw: Random) -> str:
    return "\n".join(json.dumps({"strokes": [[draw.choices(range(256), k=2) for _ in range(9)]]})
                     for _ in range(count))


def alerts(count: int, draw: Random) -> str:
    return "\n".join(json.dumps({"source": f"198.51.100.{draw.randrange(256)}", "severity": 3,
                                 "target": draw.choice(("web", "app"))}) for _ in range(count))


BLOCKS = EXAMPLES / "blocks/domain.pddl"
UMBRELLA = EXAMPLES / "sequences/umbrella.json"
OFFICE = EXAMPLES / "intrusion/network.json"

WORKLOADS = {
    # The actions grow with the square of the blocks.
    "plan": Workload(10_000, lambda size, draw: towers(math.isqrt(size), draw),
                     f"plan {BLOCKS} FILE", lambda file: requests.plan(BLOCKS, file)),
    "check": Workload(30_000, towers, f"check {BLOCKS} FILE",
                      lambda file: message("planning.CheckRequest", domain=BLOCKS, problem=file)),
    "replay": Workload(2000, lambda size, _: '[Event "e"]\n1. 11-15 22-18 2. 15x22 *\n' * size,
                       "game replay checkers FILE",
                       lambda file: message("games.ReplayRequest", game={"game": "checkers"},
                                            record=file)),
    "train": Workload(20_000, table, "train FILE --learner tree",
                      lambda file: requests.train(file, learner="tree")),
    "train text": Workload(3000, documents, "train FILE", requests.train),
    "classify": Workload(50_000, table, "classify MODEL FILE",
                         lambda file: requests.classify("model", file), "train FILE"),
    "infer": Workload(5000, tree_network, "infer FILE", requests.infer),
    "structure": Workload(50_000, categories, "network learn FILE",
                          lambda file: message("network_learning.LearnNetworkRequest", data=file)),
    "hmm": Workload(200_000,
                    lambda size, draw: " ".join(draw.choices(("umbrella", "none"), k=size)),
                    f"hmm smooth {UMBRELLA} FILE",
                    lambda file: message("sequences.InferHmmRequest", model=UMBRELLA,
                                         observations=file, task="TASK_SMOOTH")),
    "mdp": Workload(5000, lambda size, draw: "discount: 0.9\nstep: -0.04\nnoise: 0.2\n\n+1"
                    + "\n".join(grid(size, draw, "#", " "))[1:], "mdp solve FILE",
                    lambda file: message("mdp.SolveMdpRequest", model=file)),
    "prove": Workload(3000, implications, "prove FILE", requests.prove),
    "sat": Workload(20_000, easy_clauses, "sat FILE", requests.sat),
    "graph": Workload(30_000, graph, "search FILE", requests.search),
    "grid": Workload(1_000_000, moving_ai, "search FILE --from 0,0 --to 40,40",
                     lambda file: requests.search(file, (0, 0), (40, 40))),
    "csp": Workload(10_000, colouring, "csp FILE", requests.csp),
    "handwriting": Workload(1000, scribbles, "handwriting read FILE",
                            lambda file: application("handwriting").read_handwriting(file)),
    "weather": Workload(10_000, readings, "weather train FILE --station A",
                        lambda file: application("weather").train_weather(file, "A")),
    "respond": Workload(10_000, alerts, f"respond {OFFICE} FILE",
                        lambda file: application("intrusion").respond(OFFICE, file)),
}
