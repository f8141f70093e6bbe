import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BIN = Path(os.environ.get("TARN_BIN", ROOT / "build/bin"))
PACKAGE = ROOT / "clients/python/src"
sys.path.insert(0, str(PACKAGE))

RAIN = {"op": "rain", "rate": 30, "radius": 5, "strength": -8000, "seed": 3}
SCENES = {
    "pond": {"kind": "pond", "width": 97, "height": 61, "script": [RAIN]},
    "still é": {"kind": "pond", "width": 40, "height": 30},
    "rack": {
        "kind": "bottles",
        "capacity": 2,
        "bottles": [["red", "blue"], ["blue", "red"], []],
    },
}


class Server:
    def __init__(self, directory, *options):
        self.scenes = {name: directory / f"{name}.json" for name in SCENES}
        for name, path in self.scenes.items():
            path.write_text(json.dumps(SCENES[name]))
        self.process = subprocess.Popen(
            [BIN / "tarn-server", *self.scenes.values(), "--port", "0", *options],
            env={"XDG_STATE_HOME": str(directory)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stdout.readline().split()[-1]
        lines = [self.process.stdout.readline() for _ in range(3)]
        self.links = dict(re.match(r"(\w+)\s+(\S+)", line).groups() for line in lines)

    def stop(self):
        self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

    def simulate(self, world, ticks):
        command = [
            BIN / "tarn",
            "sim",
            self.scenes[world],
            "--ticks",
            str(ticks),
            "--dump",
            "-",
        ]
        return subprocess.run(command, check=True, capture_output=True).stdout

    def run_example(self, name, *arguments):
        command = [sys.executable, ROOT / "examples/recipes" / name, *arguments]
        environment = {**os.environ, "PYTHONPATH": str(PACKAGE)}
        return subprocess.run(
            command, env=environment, check=True, capture_output=True, text=True
        )


@pytest.fixture(autouse=True)
def no_token(monkeypatch):
    monkeypatch.delenv("TARN_TOKEN", raising=False)


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(*options):
        servers.append(Server(tmp_path, *options))
        return servers[-1]

    yield start
    for started in servers:
        started.stop()


@pytest.fixture
def server(start_server):
    return start_server()
