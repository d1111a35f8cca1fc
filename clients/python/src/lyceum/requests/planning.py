"""Requests for planning."""

from lyceum.requests.fields import Options, spelt_options
from lyceum.sources import File, optional_source, source
from lyceum.v1 import planning_pb2
from lyceum.v1.common_pb2 import RunOptions


def plan(domain: File, problem: File, *, optimal: bool = False, planner: str = "",
         heuristic: str = "", options: Options = None,
         run: RunOptions | None = None) -> planning_pb2.SolveRequest:
    """Finds a plan for a PDDL task."""
    return planning_pb2.SolveRequest(
        domain=source(domain), problem=source(problem), optimal=optimal, planner=planner,
        heuristic=heuristic, options=spelt_options(options), run=run)


def validate(domain: File, problem: File, plan: File, *,
             run: RunOptions | None = None) -> planning_pb2.ValidateRequest:
    """Runs a plan, and says whether it reaches the goal."""
    return planning_pb2.ValidateRequest(domain=source(domain), problem=source(problem),
                                        plan=source(plan), run=run)


def check(domain: File, problem: File | None = None, *,
          run: RunOptions | None = None) -> planning_pb2.CheckRequest:
    """Lists the mistakes in PDDL files."""
    return planning_pb2.CheckRequest(domain=source(domain), problem=optional_source(problem),
                                     run=run)
