"""What a call raises. "Unsolvable" and "out of time" are outcomes in the reply, not errors."""

import grpc


class LyceumError(Exception):
    """`reason` is stable, such as "INVALID_PDDL"; the message is for people."""

    def __init__(self, message: str, reason: str = "", retry_after: float | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry_after = retry_after  # In seconds, if time will cure it.


class BadInput(LyceumError):
    """The request is wrong."""


class NotAllowed(LyceumError):
    """The token is missing, unknown, or not good for this call."""


class NotFound(LyceumError):
    """There is no such job, model or user."""


class Busy(LyceumError):
    """A queue is full, or a quota is spent."""


class Unavailable(LyceumError):
    """The server cannot be reached, or is stopping."""


class TimedOut(LyceumError):
    """The call's own `timeout` has passed."""


class ServerFault(LyceumError):
    """Something went wrong in the server."""


_KINDS: dict[str, type[LyceumError]] = {
    "INVALID_ARGUMENT": BadInput, "ALREADY_EXISTS": BadInput, "FAILED_PRECONDITION": BadInput,
    "UNAUTHENTICATED": NotAllowed, "PERMISSION_DENIED": NotAllowed, "NOT_FOUND": NotFound,
    "RESOURCE_EXHAUSTED": Busy, "UNAVAILABLE": Unavailable, "CANCELLED": Unavailable,
    "DEADLINE_EXCEEDED": TimedOut,
}
_CODE_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}


def error_for(code: int, message: str, reason: str, retry_after_ms: int) -> LyceumError:
    name = _CODE_NAMES.get(code, "UNKNOWN")
    return _KINDS.get(name, ServerFault)(message, reason or name, retry_after_ms / 1000 or None)


def translate(failure: grpc.RpcError) -> LyceumError:
    trailers = dict(failure.trailing_metadata() or ())
    return error_for(failure.code().value[0], failure.details(), trailers.get("lyceum-reason", ""),
                     int(trailers.get("lyceum-retry-after-ms", 0)))
