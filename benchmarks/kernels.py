"""Times logical operators, dot and item assignment against other libraries, in one run.

    .venv/bin/pip install paddlepaddle && .venv/bin/python benchmarks/kernels.py
    .venv/bin/pip install torch && .venv/bin/python benchmarks/kernels.py --device gpu

Each library has a process of its own, since their idle threads would spin in each other's way,
and they take turns. Exits 1 if a target is missed.
"""

import argparse
import importlib
import importlib.util
import multiprocessing
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np


class Case(NamedTuple):
    statement: str
    # Of memory, for the cases that should run at the speed of a copy.
    bytes_per_element: int = 0


# x and y are float32, p and q random masks, m is x as a matrix, and at are n / 8 random positions.
COPY = "x[:] = y"
CASES = {
    "logical_and, bool": Case("lib.logical_and(p, q)", 3),
    "logical_or, bool": Case("lib.logical_or(p, q)", 3),
    "logical_xor, bool": Case("lib.logical_xor(p, q)", 3),
    "logical_not, bool": Case("lib.logical_not(p)", 2),
    "logical_and, float32": Case("lib.logical_and(x, y)", 9),
    "logical_not, float32": Case("lib.logical_not(x)", 5),
    "logical_and, broadcast": Case("lib.logical_and(m, row)"),
    "dot, float32": Case("lib.dot(x, y)", 8),
    "x[:] = 2.0": Case("x[:] = 2.0", 4),
    COPY: Case(COPY, 8),
    "x[::2] = 2.0": Case("x[::2] = 2.0"),
    "m[:, 1:-1] = 2.0": Case("m[:, 1:-1] = 2.0"),
    "m[:] = row": Case("m[:] = row"),
    "x[p] = 2.0": Case("x[p] = 2.0"),
    "x[at] = values": Case("x[at] = values"),
}
SMALL = "t[1, 1:3] = 2.0"
RIVALS = {"cpu": ["numpy", "paddle"], "gpu": ["torch"]}
LEAST_TO_WIN = {"cpu": 10**5, "gpu": 10**7}

_names: dict[str, Any] = {}


def prepare(library: str, device: str, count: int) -> None:
    _names.clear()
    lib = importlib.import_module(library)
    converters: dict[str, Callable[[Any], Any]] = {
        "numpy": np.array,
        "paddle": lambda array: lib.to_tensor(array),
        "torch": lambda array: lib.tensor(array, device="cuda"),
        "fluid2phi": lambda array: lib.Tensor(array, place=device),
    }
    convert = converters[library]
    wait: Callable[[], None] = lambda: None  # noqa: E731
    if device == "gpu":
        wait = lib.cuda.synchronize if library == "torch" else lambda: lib.synchronize(device)
    rng = np.random.default_rng(0)
    x = rng.random(count, dtype=np.float32)
    width = min(count, 1000)
    at = rng.integers(0, count, max(count // 8, 1))
    arrays = {
        "x": x,
        "y": x[::-1].copy(),
        "p": x < 0.5,
        "q": x[::-1] < 0.5,
        "m": x.reshape(-1, width),
        "row": x[:width],
        "at": at,
        "values": x[at],
        "t": np.zeros((4, 4), "float32"),
    }
    _names.update({name: convert(array) for name, array in arrays.items()}, lib=lib, wait=wait)


def seconds(statement: str) -> float:
    """Per call, over about 30 ms, after a warm-up."""
    timer = timeit.Timer(statement, globals=_names)

    def timed(calls: int) -> float:
        start = time.perf_counter()
        timer.timeit(calls)
        _names["wait"]()
        return (time.perf_counter() - start) / calls

    timed(1)
    estimate = timed(1)
    if estimate > 0.015:
        return estimate
    # One call is mostly cold caches, so it would make the turn far too short.
    estimate = timed(max(int(0.005 / estimate), 1))
    return timed(max(int(0.03 / estimate), 1))


class Race:
    def __init__(self, workers: dict[str, ProcessPoolExecutor], rounds: int) -> None:
        self.workers = workers
        self.rounds = rounds

    def prepare(self, device: str, count: int) -> None:
        for library, worker in self.workers.items():
            worker.submit(prepare, library, device, count).result()

    def run(self, statement: str) -> dict[str, float]:
        times: dict[str, list[float]] = {library: [] for library in self.workers}
        for _ in range(self.rounds):
            for library, worker in self.workers.items():
                times[library].append(worker.submit(seconds, statement).result())
                # Until its threads have gone to sleep.
                time.sleep(0.21 if library != "fluid2phi" and "dot" in statement else 0.02)
        return {library: statistics.median(each) for library, each in times.items()}


def report(label: str, count: int, times: dict[str, float], ratio: float, missed: bool) -> bool:
    columns = "".join(f"{value * 1e6:14.2f}" for value in times.values())
    print(f"{label:24}{count:>11}{columns}{ratio:8.2f}{'  MISSED' if missed else ''}", flush=True)
    return missed


def race_at(race: Race, device: str, count: int) -> int:
    race.prepare(device, count)
    results = {label: race.run(case.statement) for label, case in CASES.items()}
    misses = 0
    for label, times in results.items():
        ratio = times["fluid2phi"] / min(times[rival] for rival in RIVALS[device])
        misses += report(label, count, times, ratio, count >= LEAST_TO_WIN[device] and ratio > 1)
        if device == "gpu" and count >= 10**8 and CASES[label].bytes_per_element:
            copy_speed = CASES[COPY].bytes_per_element / results[COPY]["torch"]
            share = CASES[label].bytes_per_element / times["fluid2phi"] / copy_speed
            misses += report("  of copy bandwidth", count, times, share, share < 0.85)
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--device", choices=list(RIVALS), default="cpu")
    parser.add_argument(
        "--powers", type=int, nargs="+", default=range(9), help="sizes, as powers of ten"
    )
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    libraries = ["fluid2phi", *RIVALS[options.device]]
    for library in libraries:
        if importlib.util.find_spec(library) is None:
            parser.error(f"{library} is not installed")

    with ExitStack() as stack:
        context = multiprocessing.get_context("spawn")
        race = Race(
            {name: stack.enter_context(ProcessPoolExecutor(1, context)) for name in libraries},
            options.rounds,
        )
        names = "".join(f"{name:>14}" for name in libraries)
        print(f"{'median, in microseconds':24}{'elements':>11}{names}   ratio")
        misses = sum(race_at(race, options.device, 10**power) for power in options.powers)
        if options.device == "cpu":
            times = race.run(SMALL)
            ratio = times["fluid2phi"] / times["paddle"]
            misses += report(SMALL, 16, times, ratio, ratio > 1 / 3)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
