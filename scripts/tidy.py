#!/usr/bin/env python3
"""Runs clang-tidy on every source of a finished build, skipping those that have passed before.

A pass is remembered under a hash of the tool, its settings, the compile command, and the contents
of the source and of every header that it includes.
"""

import argparse
import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Earlier versions also walk the system's headers, which takes over twice as long.
TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lyceum-tidy"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def inputs_by_source(build: Path) -> dict[Path, list[Path]]:
    """Ninja lists the files that each object was compiled from, the source first."""
    blocks = output_of("ninja", "-C", build, "-t", "deps").split("\n\n")
    lists = [[build / line.strip() for line in block.splitlines()[1:]] for block in blocks]
    return {paths[0].resolve(): paths for paths in lists if paths}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="*", default=[ROOT], help="files or folders")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    inputs = inputs_by_source(build)
    tool = output_of(TIDY, "--version").splitlines()[0]
    CACHE.mkdir(parents=True, exist_ok=True)

    def passes(entry: dict[str, str]) -> bool:
        source = Path(entry["file"]).resolve()
        settings = [folder / ".clang-tidy" for folder in source.parents]
        files = [*inputs[source], *(path for path in settings if path.exists())]
        key = tool + entry["command"].replace(str(ROOT), "") + "".join(map(digest, files))
        stamp = CACHE / hashlib.sha256(key.encode()).hexdigest()
        if stamp.exists():
            return True
        run = subprocess.run([TIDY, "--quiet", "-p", build, source], capture_output=True, text=True)
        if run.returncode == 0:
            stamp.touch()
        else:
            print(run.stdout or run.stderr, flush=True)
        return run.returncode == 0

    entries = json.loads((build / "compile_commands.json").read_text())
    ours = [
        entry
        for entry in entries
        if not Path(entry["file"]).is_relative_to(build)
        and any(Path(entry["file"]).is_relative_to(path.resolve()) for path in arguments.paths)
    ]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        failures = list(pool.map(passes, ours)).count(False)
    print(f"clang-tidy: {len(ours) - failures} of {len(ours)} files pass")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
