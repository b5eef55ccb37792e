"""For tests of what is installed. None imports fluid2phi or Paddle, whose runtimes would clash."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("FLUID2PHI_BUILD_DIR", ROOT / "build"))
IN_PADDLE = ("--python", sys.executable, "--cases", "60")


@contextlib.contextmanager
def edited(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))
    try:
        yield
    finally:
        file.write_text(text)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(scope="session")
def run():
    """Runs a program, demands its exit status, and returns all that it printed."""

    def run(*command, status=0, cwd=None, **environment):
        done = subprocess.run(
            command,
            env=os.environ | environment,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
            timeout=1200,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return run


class Report:
    def __init__(self, file):
        self.json = json.loads(file.read_text())
        self.operators = {op["name"]: op for op in self.json["operators"]}
        self.statuses = {name: op["status"] for name, op in self.operators.items()}

    def message(self, operator, identifier):
        return " ".join(
            each["message"]
            for each in self.json["diagnostics"]
            if each.get("operator") == operator and each["id"] == identifier
        )


@pytest.fixture(scope="session")
def fluid2phi(run, tmp_path_factory):
    """Runs the command, and returns its report."""

    def call(*arguments, command=BUILD / "bin" / "fluid2phi", **settings):
        report = tmp_path_factory.mktemp("report") / "report.json"
        run(command, *arguments, "--report", report, **settings)
        return Report(report)

    return call
