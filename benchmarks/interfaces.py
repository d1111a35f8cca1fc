"""Times each workload through each interface, on fresh inputs of three sizes.

Run it with a Python that has the client. A time is the least of some calls, from reading the file
to having printed or parsed the reply. "Engine" is the operation alone, by the reply's own usage.
"""

import argparse
import http.client
import importlib
import json
import math
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from workloads import WORKLOADS, Workload, lyceum

to_dict = importlib.import_module("google.protobuf.json_format").MessageToDict
INTERFACES = ("local", "gRPC", "Python", "HTTP")
PEER_LIMIT = 30  # Seconds.


class Lab:
    def __init__(self, programs: Path, folder: Path) -> None:
        self.cli, self.folder = programs.resolve() / "lyceum", folder
        self.server = subprocess.Popen(
            [programs / "lyceumd", "--data-dir", folder, "--grpc-port", "0", "--http-port", "0",
             "--log-level", "error"], stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        self.address, url = (self.server.stdout.readline().split()[1] for _ in range(2))
        self.token = (folder / "admin.token").read_text().strip()
        self.client = lyceum.Client(self.address, self.token)
        self.host = url.split("/")[2]

    def run(self, command: str, is_remote: bool) -> None:
        variables = {"LYCEUM_SERVER": self.address, "LYCEUM_TOKEN": self.token} if is_remote else {}
        words = command.replace("MODEL", "model").replace("FILE", "input").split()
        subprocess.run([self.cli, *words], cwd=self.folder, env=variables, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def post(self, request: Any) -> None:
        """Files go in the body while they fit."""
        if request.ByteSize() > 11 << 20:
            request = self.client.with_uploads(request)
        method = next(method for service in request.DESCRIPTOR.file.services_by_name.values()
                      for method in service.methods if method.input_type == request.DESCRIPTOR)
        connection = http.client.HTTPConnection(self.host)
        connection.request(
            "POST", f"/{method.containing_service.full_name}/{method.name}",
            json.dumps(to_dict(request)),
            {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"})
        response = connection.getresponse()
        reply = json.load(response)
        assert response.status == 200, reply


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(lab: Lab, workload: Workload, size: int, calls: int) -> dict[str, float]:
    """Each call gets another input, so that no cache has seen it."""
    file = lab.folder / "input"
    text = workload.write(size, Random())
    replies = []
    ways: list[Callable[[], object]] = [
        lambda: lab.run(workload.command, False), lambda: lab.run(workload.command, True),
        lambda: replies.append(lab.client.call(workload.request(file))),
        lambda: lab.post(workload.request(file))]
    times: dict[str, list[float]] = {name: [] for name in INTERFACES}
    for _ in range(calls):
        for name, way in zip(INTERFACES, ways):
            text += "\n"
            file.write_text(text)
            times[name].append(seconds_of(way))
    usages = [reply.usage for reply in replies if hasattr(reply, "usage")]
    return {"engine": min((usage.wall_seconds for usage in usages), default=float("nan")),
            "MB": max((usage.peak_memory_mb for usage in usages), default=0),
            **{name: min(seconds) for name, seconds in times.items()}}


def peer_seconds(lab: Lab, command: str, calls: int) -> float:
    """On the last input. Solvers' exit statuses are verdicts, so only a signal is a failure."""
    def run() -> None:
        words = shlex.split(command.replace("FILE", "input"))
        finished = subprocess.run(words, cwd=lab.folder, capture_output=True, timeout=PEER_LIMIT)
        assert finished.returncode >= 0 and finished.stdout, finished.stderr

    try:
        return min(seconds_of(run) for _ in range(calls))
    except subprocess.TimeoutExpired:
        return math.inf


def report(lab: Lab, name: str, calls: int, peer: str | None) -> None:
    workload = WORKLOADS[name]
    if workload.trained_by:
        (lab.folder / "input").write_text(workload.write(300, Random()))
        for is_remote in (False, True):
            lab.run(workload.trained_by + " --out MODEL", is_remote)
    for size in (workload.large // 100, workload.large, 10 * workload.large):
        figures = measure(lab, workload, size, calls)
        cells = [f"{1000 * figures[column]:.1f}" for column in ("engine", *INTERFACES)]
        ratio = f"{peer_seconds(lab, peer, calls) / figures['local']:.2f}" if peer else ""
        print(name, size, *cells, f"{figures['MB']:.0f}", ratio, sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS))
    parser.add_argument("--bin", type=Path, default=Path("build/release/bin"))
    parser.add_argument("--calls", type=int, default=3)
    parser.add_argument("--peer", nargs=2, action="append", default=[],
                        metavar=("WORKLOAD", "COMMAND"), help="such as: sat 'cadical FILE'")
    arguments = parser.parse_args()
    print("workload", "size", "engine ms", *INTERFACES, "worker MB", "peer / local", sep="\t")
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(arguments.bin, Path(folder).resolve())
        try:
            for name in arguments.workloads:
                report(lab, name, arguments.calls, dict(arguments.peer).get(name))
        finally:
            lab.server.terminate()
            lab.server.wait()


if __name__ == "__main__":
    main()
