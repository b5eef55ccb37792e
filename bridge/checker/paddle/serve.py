"""Runs the checker's cases on a ported package, inside Paddle.

Started by fluid2phi-check with the package's folder. Each line of standard input is a request in
JSON, and gets one line in answer. A child process does the work, so that a crash costs one case.
"""

import ctypes
import importlib.util
import json
import os
import resource
import signal
import sys
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

WALL_SECONDS = 60
MEMORY_BYTES = 4 << 30


def import_package(folder: Path) -> ModuleType:
    """By its path, so that an installed copy is never taken for it."""
    spec = importlib.util.spec_from_file_location(folder.name, folder / "__init__.py")
    if spec is None or spec.loader is None:
        raise ImportError(f"{folder} is not a package")
    package = sys.modules[folder.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def limit_memory() -> None:
    pages = int(Path("/proc/self/statm").read_text().split()[5])
    limit = pages * resource.getpagesize() + MEMORY_BYTES
    resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def work(package: ModuleType, on_gpu: bool, requests: BinaryIO, answers: BinaryIO) -> None:
    from run_case import Runner

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # CUDA reserves far more address space than it uses.
    if not on_gpu:
        limit_memory()
    runner = Runner(package, "gpu" if on_gpu else "cpu")
    for line in requests:
        if line in (b"reset\n", b"dump\n"):
            # gcov's counters, which a package has once it is edited by hand.
            library = ctypes.CDLL(str(Path(package.__path__[0]) / "liboperators.so"))
            getattr(library, "__gcov_" + line.decode().strip(), lambda: None)()
            answers.write(b"{}\n")
            answers.flush()
            continue
        request = json.loads(line)
        signal.setitimer(signal.ITIMER_PROF, WALL_SECONDS if on_gpu else request["seconds"])
        signal.alarm(WALL_SECONDS + request["seconds"])
        answer = runner.answer(request["function"], request["call"])
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
        answers.write(json.dumps(answer).encode() + b"\n")
        answers.flush()


class Child:
    def __init__(self, package: ModuleType, on_gpu: bool) -> None:
        requests, answers = os.pipe(), os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                os.close(requests[1])
                work(package, on_gpu, os.fdopen(requests[0], "rb"), os.fdopen(answers[1], "wb"))
            except BaseException as error:
                os.write(answers[1], json.dumps({"broken": repr(error)}).encode() + b"\n")
            finally:
                os._exit(0)
        os.close(requests[0])
        os.close(answers[1])
        self._requests = os.fdopen(requests[1], "wb")
        self._answers = os.fdopen(answers[0], "rb")

    def ask(self, request: bytes) -> bytes:
        """Empty if the child has ended."""
        self._requests.write(request)
        self._requests.flush()
        return self._answers.readline()

    def stop(self) -> dict[str, str]:
        """Says how it ended."""
        self._requests.close()
        self._answers.close()
        status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        if -status in (signal.SIGPROF, signal.SIGALRM):
            return {"hung": "timed out"}
        return {"crashed": (status < 0 and signal.strsignal(-status)) or "the process exited"}


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    # What Paddle and the kernels print is no answer.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    # It would put an original in the place of the port that is to be checked.
    os.environ.pop("FLUID2PHI_ROUTE", None)
    try:
        package = import_package(Path(sys.argv[1]))
        # With Paddle's own handlers, a crash takes seconds.
        sys.modules["paddle"].disable_signal_handler()
    except Exception as error:
        answers.write(json.dumps({"broken": f"importing it fails: {error!r}"}).encode() + b"\n")
        return
    child = None
    for line in sys.stdin.buffer:
        if child is not None and line == b"restart\n":
            child.stop()
            child = None
        if line == b"restart\n":
            continue
        child = child or Child(package, on_gpu=sys.argv[2] == "gpu")
        answer = child.ask(line)
        if not answer:
            answer = json.dumps(child.stop()).encode() + b"\n"
            child = None
        answers.write(answer)


if __name__ == "__main__":
    main()
