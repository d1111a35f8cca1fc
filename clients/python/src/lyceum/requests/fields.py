"""Python's values as the fields that all requests share."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from lyceum.errors import BadInput
from lyceum.v1.common_pb2 import RunOptions

Options = Mapping[str, object] | None
T = TypeVar("T")


def limits(*, seconds: float = 0, memory_mb: int = 0, work: int = 0, threads: int = 0,
           seed: int | None = None, trace: bool = False) -> RunOptions:
    """What a request may spend. Zero stands for the server's default."""
    return RunOptions(time_limit_seconds=seconds, memory_limit_mb=memory_mb, work_limit=work,
                      threads=threads, seed=seed, trace=trace)


def spelt(value: object) -> str:
    """As a file or the command line would have it. None and NaN are missing values."""
    if isinstance(value, (list, tuple)):
        return ",".join(map(spelt, value))
    return "" if value is None or value != value else str(value)


def spelt_options(options: Options) -> dict[str, str]:
    return {name: spelt(int(value) if isinstance(value, bool) else value)
            for name, value in (options or {}).items()}


def several(values: Iterable[str]) -> list[str]:
    """A lone string would otherwise be taken letter by letter."""
    return [values] if isinstance(values, str) else list(values)


def chosen(what: str, word: str, choices: Mapping[str, T]) -> T:
    if word not in choices:
        words = ", ".join(filter(None, choices))
        raise BadInput(f"{what} is one of {words}, not {word!r}", "USAGE")
    return choices[word]
