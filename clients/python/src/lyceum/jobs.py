"""Work that the server keeps and finishes, whether or not the client stays."""

import time
from collections.abc import Iterator
from typing import Any

from lyceum.connection import Connection
from lyceum.errors import LyceumError, Unavailable, error_for
from lyceum.replies import unpacked
from lyceum.v1 import jobs_pb2

_PATIENCE_SECONDS = 600
_PAUSE_SECONDS = 0.2


class Job:
    """`status` is the job as it was last seen."""

    def __init__(self, connection: Connection, status: jobs_pb2.Job) -> None:
        self._connection = connection
        self.status = status

    def __repr__(self) -> str:
        return f"<Job {self.id}>"

    @property
    def id(self) -> int:
        return self.status.id

    def refresh(self) -> jobs_pb2.Job:
        self.status = self._connection.call(jobs_pb2.GetJobRequest(id=self.id))
        return self.status

    def watch(self, timeout: float | None = None) -> Iterator[jobs_pb2.Job]:
        """Yields the job at each change until it has ended, and outlasts a server's restart."""
        start = last_seen = time.monotonic()
        while True:
            left = None if timeout is None else start + timeout - time.monotonic()
            was_reached = False
            try:
                for self.status in self._connection.stream(jobs_pb2.WaitJobRequest(id=self.id),
                                                           left):
                    was_reached = True
                    yield self.status
                return
            except Unavailable:
                last_seen = time.monotonic() if was_reached else last_seen
                if time.monotonic() - last_seen > _PATIENCE_SECONDS:
                    raise
                time.sleep(_PAUSE_SECONDS)

    def result(self, timeout: float | None = None) -> Any:
        """Waits, and then returns or raises what the call would have."""
        *_, ended = self.watch(timeout)
        if ended.HasField("error"):
            error = ended.error
            raise error_for(error.code, error.message, error.reason, error.retry_after_ms)
        if not ended.HasField("result"):
            raise LyceumError(f"job {self.id} was cancelled before it started", "CANCELLED")
        return unpacked(ended.result)

    def cancel(self) -> None:
        """A running job keeps its best answer so far."""
        self.status = self._connection.call(jobs_pb2.CancelJobRequest(id=self.id))

    def delete(self) -> None:
        self._connection.call(jobs_pb2.DeleteJobRequest(id=self.id))
