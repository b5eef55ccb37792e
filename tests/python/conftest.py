import ctypes
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import fluid2phi
import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("FLUID2PHI_BUILD_DIR", ROOT / "build"))
HAS_GPU = fluid2phi.device_count("gpu") > 0

fluid2phi.emulate_devices()
if not HAS_GPU:
    for name in ("kernels", "legacy_operators"):
        ctypes.CDLL(str(BUILD / "lib" / f"libemulated_{name}.so"))


@pytest.fixture(params=["cpu", "gpu", "emulated-gpu"])
def place(request):
    """Each place that has kernels. The emulated GPU runs the CUDA sources on the host."""
    if request.param == "cpu":
        return "cpu"
    if request.param == "gpu" and not HAS_GPU:
        pytest.skip("no GPU")
    if request.param == "emulated-gpu" and HAS_GPU:
        pytest.skip("there is a real GPU")
    return "gpu:0" if HAS_GPU else "gpu:1"


@pytest.fixture(params=["legacy", "phi"])
def path(request):
    return request.param


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def python():
    """Runs a program in a fresh interpreter, and returns what it prints."""

    def run(program, cwd=None, **environment):
        done = subprocess.run(
            [sys.executable, "-c", textwrap.dedent(program)],
            env=os.environ | environment,
            cwd=cwd,
            capture_output=True,
            text=True,
            check=False,
            timeout=600,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
