"""The `fluid2phi` script: starts the program that the package holds."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

_PROGRAM = Path(__file__).parent / "bin" / "fluid2phi"
_LOADER_FAILED = 127


def _give_up(reason: str) -> NoReturn:
    print(f"fluid2phi: error: {reason}", file=sys.stderr)
    sys.exit(2)


def main() -> None:
    if not _PROGRAM.exists():
        _give_up(
            "this package was built without Clang 19, so it has no command. Run `apt-get install "
            "clang-19 libclang-19-dev libclang-cpp19-dev llvm-19-dev`, and install it again"
        )
    # The program cannot say itself that it does not start.
    if sys.argv[1:2] == ["doctor"]:
        tried = subprocess.run([_PROGRAM, "--version"], capture_output=True, check=False)
        if tried.returncode == _LOADER_FAILED:
            _give_up(
                f"{os.fsdecode(tried.stderr).strip()}\n"
                "Run `apt-get install libclang-cpp19 libabsl-dev`."
            )
    os.environ.setdefault("FLUID2PHI_PYTHON", sys.executable)
    # CMake and Ninja were installed beside this script, whose folder need not be on the PATH.
    path = os.environ.get("PATH", os.defpath)
    os.environ["PATH"] = os.pathsep.join([os.fspath(Path(sys.argv[0]).resolve().parent), path])
    os.execv(_PROGRAM, [os.fspath(_PROGRAM), *sys.argv[1:]])
