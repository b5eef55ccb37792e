"""Times a call of a package's operator against one of a hand-written custom operator.

    .venv/bin/python benchmarks/package_call.py

All three are the examples' soft_clip on one element, so that the call takes the time.
"""

import importlib
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import paddle
from paddle.utils.cpp_extension import load

ROOT = Path(__file__).resolve().parent.parent
TURNS = 41
CALLS = 2000


def build_package(work: Path) -> Any:
    port = [f"{ROOT}/build/bin/fluid2phi", "port", f"{ROOT}/examples", "--op", "soft_clip"]
    subprocess.run([*port, "--target=paddle", "--host=all", "-o", f"{work}/timed"], check=True)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*install, "--target", str(work / "site"), str(work / "timed")], check=True)
    sys.path.append(str(work / "site"))
    return importlib.import_module("timed")


def compare(package: Any, by_hand: Any, statement: Callable[[Any], object]) -> dict[str, float]:
    """By route, the median of its time over the hand-written operator's in the same turn."""
    ratios: dict[str, list[float]] = {"phi": [], "legacy": []}
    for _ in range(TURNS):
        base = timeit.timeit(lambda: statement(by_hand), number=CALLS)
        for route, own in ratios.items():
            package.routing.set_route("soft_clip", route)
            package.routing.set_route("soft_clip_grad", route)
            own.append(timeit.timeit(lambda: statement(package.soft_clip), number=CALLS) / base)
    return {route: statistics.median(own) for route, own in ratios.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        package = build_package(Path(work))
        source = str(ROOT / "benchmarks/hand_written_op.cc")
        by_hand = load("by_hand", [source], ["-O2"], build_directory=work).hand_written
        constant = paddle.to_tensor([0.5])
        variable = paddle.to_tensor([0.5], stop_gradient=False)
        if not paddle.allclose(
            by_hand(constant, limit=2.0), package.soft_clip(constant, limit=2.0)
        ):
            sys.exit("The hand-written operator computes something else.")
        statements: dict[str, Callable[[Any], object]] = {
            "a call": lambda op: op(constant, limit=2.0),
            "a call that records a gradient": lambda op: op(variable, limit=2.0),
            "that and its backward pass": lambda op: op(variable, limit=2.0).backward(),
        }
        print("| | ported | hosted |\n| --- | --- | --- |")
        for name, statement in statements.items():
            ratios = compare(package, by_hand, statement)
            print(f"| {name} | {ratios['phi']:.2f} | {ratios['legacy']:.2f} |")


if __name__ == "__main__":
    main()
