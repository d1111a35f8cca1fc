"""Requests for path and constraint problems."""

from collections.abc import Iterable

from lyceum.requests.fields import Options, several, spelt, spelt_options
from lyceum.sources import File, optional_source, source
from lyceum.v1 import constraints_pb2, search_pb2
from lyceum.v1.common_pb2 import RunOptions


def _goals(goal: object, goals: Iterable[str]) -> list[str]:
    return several(goals) + ([] if goal is None else [spelt(goal)])


def search(problem: File, start: object = None, goal: object = None, *, goals: Iterable[str] = (),
           scenarios: File | None = None, algorithm: str = "", heuristic: str = "",
           options: Options = None, costs_only: bool = False,
           run: RunOptions | None = None) -> search_pb2.FindPathRequest:
    """Finds paths in a graph, a grid, a maze or sliding puzzles. A cell may be a pair (x, y)."""
    return search_pb2.FindPathRequest(
        problem=source(problem), start=spelt(start), goals=_goals(goal, goals),
        scenarios=optional_source(scenarios), algorithm=algorithm,
        heuristic=heuristic, options=spelt_options(options), costs_only=costs_only, run=run)


def check_heuristic(problem: File, start: object = None, goal: object = None, *,
                    goals: Iterable[str] = (), heuristic: str = "",
                    run: RunOptions | None = None) -> search_pb2.CheckHeuristicRequest:
    """Says whether a search heuristic is admissible and consistent."""
    return search_pb2.CheckHeuristicRequest(
        problem=source(problem), start=spelt(start), goals=_goals(goal, goals),
        heuristic=heuristic, run=run)


def csp(model: File, *, solutions: int | None = 1, count_only: bool = False, solver: str = "",
        options: Options = None,
        run: RunOptions | None = None) -> constraints_pb2.SolveConstraintsRequest:
    """Solves FlatZinc, the short form or a partial Latin square. None asks for all solutions."""
    return constraints_pb2.SolveConstraintsRequest(
        model=source(model), all=solutions is None or count_only, count_only=count_only,
        max_solutions=0 if count_only else solutions, solver=solver, options=spelt_options(options),
        run=run)


def narrow(model: File, consistency: int = 2, *,
           run: RunOptions | None = None) -> constraints_pb2.NarrowDomainsRequest:
    """Makes a constraint problem node (1), arc (2) or k-consistent."""
    return constraints_pb2.NarrowDomainsRequest(model=source(model), consistency=consistency,
                                                run=run)


def quasigroup(order: int, holes: int | None = None, *, balanced: bool = True,
               run: RunOptions | None = None) -> constraints_pb2.GenerateQuasigroupRequest:
    """Makes a partial Latin square that can be completed."""
    return constraints_pb2.GenerateQuasigroupRequest(order=order, holes=holes,
                                                     unbalanced=not balanced, run=run)
