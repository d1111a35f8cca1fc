import os
import subprocess
from pathlib import Path

import pytest

import lyceum

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ.get("LYCEUM_BIN", ROOT / "build/release/bin"))


class Server:
    def __init__(self, directory):
        self.directory = directory
        self.address = "127.0.0.1:0"
        self.start()
        self.token = (directory / "admin.token").read_text()

    def start(self):
        self.process = subprocess.Popen(
            [BIN / "lyceumd", "--data-dir", self.directory, "--http-port", "0", "--workers", "1",
             "--grpc-port", self.address.split(":")[1], "--log-level", "error"],
            stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[1]
        self.http_address = self.process.stdout.readline().split("//")[1].strip("/\n")

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    monkeypatch.setenv("LYCEUM_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("LYCEUM_SERVER", raising=False)
    monkeypatch.delenv("LYCEUM_TOKEN", raising=False)
    running = Server(tmp_path / "data")
    yield running
    running.kill()


@pytest.fixture
def client(server):
    with lyceum.Client() as connected:
        yield connected
