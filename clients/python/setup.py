"""Generates the stubs from the repository's protos, and builds the package."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
PROTOS = HERE.parent.parent / "proto"


def compiler() -> list[str]:
    if find_spec("grpc_tools"):
        return [sys.executable, "-m", "grpc_tools.protoc"]
    # A build from a distribution's own packages, with pip's --no-build-isolation.
    return ["protoc", f"--plugin=protoc-gen-grpc_python={shutil.which('grpc_python_plugin')}"]


def generate_stubs() -> None:
    source = HERE / "src"
    shutil.rmtree(source / "lyceum" / "v1", ignore_errors=True)
    outputs = [f"--{kind}_out={source}" for kind in ("python", "pyi", "grpc_python")]
    subprocess.run([*compiler(), f"-I{PROTOS}", *outputs, *PROTOS.glob("lyceum/v1/*.proto")],
                   check=True)
    (source / "lyceum" / "v1" / "__init__.py").touch()


generate_stubs()
# Generated code refuses libraries that are older than its generator.
setup(install_requires=[f"{name}>={version(name)}" for name in ("grpcio", "protobuf")])
