"""Reading replies, which are the API's own messages."""

import functools
import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any, Protocol

from google.protobuf import any_pb2, symbol_database

from lyceum import v1
from lyceum.v1.common_pb2 import Outcome
from lyceum.v1.constraints_pb2 import ConstraintOutput, SolveConstraintsResponse
from lyceum.v1.planning_pb2 import SolveResponse


class HasOutcome(Protocol):
    @property
    def outcome(self) -> int: ...


@functools.cache
def _message_type(name: str) -> Any:
    # A type is known only once its module has been loaded.
    for module in pkgutil.iter_modules(v1.__path__):
        if module.name.endswith("_pb2"):
            importlib.import_module(f"lyceum.v1.{module.name}")
    return symbol_database.Default().GetSymbol(name)


def unpacked(packed: any_pb2.Any) -> Any:
    """The message of the API that it holds."""
    return _message_type(packed.TypeName()).FromString(packed.value)


def outcome(reply: HasOutcome) -> str:
    """How the work ended, such as "solved", "unsolvable" or "out of time"."""
    name: str = Outcome.DESCRIPTOR.values_by_number[reply.outcome].name
    return name.removeprefix("OUTCOME_").replace("_", " ").lower()


def solved(reply: HasOutcome) -> bool:
    return outcome(reply) in ("solved", "solved optimally")


def steps(reply: SolveResponse) -> list[str]:
    """A plan as lines like "(stack a b)". An empty list is a plan, so no plan is a ValueError."""
    if not solved(reply):
        raise ValueError(f"there is no plan: {outcome(reply)}; {reply.explanation}")
    return [f"({' '.join([step.action, *step.arguments])})" for step in reply.plan]


def assignments(reply: SolveConstraintsResponse) -> list[dict[str, object]]:
    """Each solution of a constraint problem, by name. An array is one flat list."""
    def read(output: ConstraintOutput, values: Iterator[int]) -> object:
        own: list[object] = []
        for _ in range(output.size):
            value = next(values)
            if output.type == ConstraintOutput.TYPE_SYMBOL:
                own.append(reply.symbols[value])
            else:
                own.append(bool(value) if output.type == ConstraintOutput.TYPE_BOOLEAN else value)
        return own if output.index_sets else own[0]

    rows = (iter(solution.values) for solution in reply.solutions)
    return [{output.name: read(output, row) for output in reply.outputs} for row in rows]
