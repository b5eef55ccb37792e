"""Times each port against its original, without the checker's probes.

    fluid2phi verify DIR --export SUITE
    CXXFLAGS=-O2 .venv/bin/python benchmarks/port_speed.py DIR SUITE/cases/*.cpu.json

The stored cases are tiny, so one of each operator's is repeated along its first axis until the
kernel, and not the call, takes the time. An operator for which that fails is listed and left out.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import statistics
import time
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import fluid2phi
import numpy as np
from stored_cases import array_of, is_plain

ELEMENTS = 400_000
CASES_TRIED = 30
TURNS = 31
# A call with no work takes a few microseconds.
LEAST_SECONDS = 100e-6
SECONDS_PER_CASE = 20


def tensors_of(call: dict[str, Any]) -> list[dict[str, Any]]:
    return [tensor for slot in call["inputs"].values() for tensor in slot]


def size_of(tensor: dict[str, Any]) -> int:
    return int(np.prod(tensor["dims"]))


def can_grow(call: dict[str, Any]) -> bool:
    tensors = tensors_of(call)
    return bool(tensors) and all(
        tensor.get("base64")
        and tensor["dtype"] != "bfloat16"
        and len(tensor["lod"]) < 2
        and all(level[-1:] == tensor["dims"][:1] for level in tensor["lod"])
        and np.isfinite(array_of(tensor)).all()
        for tensor in tensors
    )


def repeated(tensor: dict[str, Any], times: int) -> fluid2phi.Tensor:
    lod = [[0, *np.cumsum(np.tile(np.diff(level), times)).tolist()] for level in tensor["lod"]]
    return fluid2phi.Tensor(np.concatenate([array_of(tensor)] * times), lod=lod)


def time_ratio(ops: Any, call: dict[str, Any], result: Connection) -> None:
    largest = max(tensors_of(call), key=size_of)
    times = max(ELEMENTS // size_of(largest), 1)
    inputs = {
        slot: [
            repeated(tensor, times if tensor["dims"][0] == largest["dims"][0] else 1)
            for tensor in tensors
        ]
        for slot, tensors in call["inputs"].items()
        if tensors
    }
    attrs = {name: attribute["value"] for name, attribute in call["attrs"].items()}
    outputs = {slot: len(wanted) for slot, wanted in call["outputs"].items() if any(wanted)}
    run = partial(ops.run, call["op"], inputs=inputs, attrs=attrs, outputs=outputs)
    try:
        run(path="legacy")
    except Exception as error:
        result.send(str(error).partition("\n")[0])
        return
    seconds: dict[str, list[float]] = {"legacy": [], "phi": []}
    for turn in range(TURNS):
        for path in sorted(seconds, reverse=turn % 2 == 1):
            start = time.perf_counter()
            run(path=path)
            seconds[path].append(time.perf_counter() - start)
    original = min(seconds["legacy"])
    result.send(min(seconds["phi"]) / original if original >= LEAST_SECONDS else "too quick")


def in_child(ops: Any, call: dict[str, Any]) -> float | str:
    """The ratio, or why there is none. An original may crash on a grown case."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=time_ratio, args=(ops, call, writer))
    child.start()
    child.join(SECONDS_PER_CASE)
    child.kill()
    answer: float | str = reader.recv() if reader.poll() else "a crash or a hang"
    return answer


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("port", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    ops = fluid2phi.load(arguments.port)
    ratios = []
    for file in arguments.files:
        suite = json.loads(file.read_text())
        calls = [
            case["call"] for case in suite["cases"] if is_plain(case) and can_grow(case["call"])
        ]
        calls.sort(key=lambda call: -sum(map(size_of, tensors_of(call))))
        answer: float | str = "no plain case"
        for call in calls[:CASES_TRIED]:
            answer = in_child(ops, call)
            if isinstance(answer, float):
                ratios.append(answer)
                break
        said = f"{answer:.3f}" if isinstance(answer, float) else f"left out: {answer}"
        print(f"{suite['op']:40} {said}", flush=True)
    print(
        f"geometric mean over {len(ratios)} of {len(arguments.files)} operators: "
        f"{statistics.geometric_mean(ratios):.3f}, from {min(ratios):.2f} to {max(ratios):.2f}"
    )


if __name__ == "__main__":
    main()
