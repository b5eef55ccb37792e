"""Runs the cases that `fluid2phi verify --export` stored on a real paddlepaddle wheel.

    python benchmarks/against_paddle.py SUITE/cases/*.cpu.json

The stored results are those of the originals on the legacy runtime, so this checks that runtime.
It needs a wheel that still has fluid operators (1.8 to 2.6), and runs on Python 3.7.
"""

from __future__ import annotations

import argparse
import importlib
import json
import multiprocessing
import os
import re
import signal
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import paddle
from stored_cases import array_of, is_plain

PACKAGE = "paddle.base" if hasattr(paddle, "base") else "paddle.fluid"
core = importlib.import_module(PACKAGE).core
proto = importlib.import_module(f"{PACKAGE}.proto.framework_pb2")

ATTRIBUTE_FIELDS = {
    "bool": ("BOOLEAN", "b"),
    "int": ("INT", "i"),
    "int64_t": ("LONG", "l"),
    "float": ("FLOAT", "f"),
    "str": ("STRING", "s"),
    "bool[]": ("BOOLEANS", "bools"),
    "int[]": ("INTS", "ints"),
    "int64_t[]": ("LONGS", "longs"),
    "float[]": ("FLOATS", "floats"),
    "double[]": ("FLOAT64S", "float64s"),
    "str[]": ("STRINGS", "strings"),
}
# Relative and absolute, by bytes per number: the wheel has other compiler flags, and MKL.
TOLERANCE = {2: 1e-2, 4: 1e-4, 8: 1e-6}
ENOUGH_CASES = 20
SECONDS_PER_CASE = 20


def describe(call: dict[str, Any], scope: Any) -> Any:
    op = proto.OpDesc(type=call["op"])
    for slot, tensors in call["inputs"].items():
        names = op.inputs.add(parameter=slot).arguments
        for index, tensor in enumerate(tensors):
            names.append(f"in.{slot}.{index}")
            held = scope.var(names[-1]).get_tensor()
            if "base64" in tensor or "allocated" in tensor:
                held.set(array_of(tensor), core.CPUPlace())
            else:
                held._set_dims(tensor["dims"])
            if tensor["lod"]:
                held.set_lod(tensor["lod"])
    for slot, wanted in call["outputs"].items():
        names = op.outputs.add(parameter=slot).arguments
        for index, is_wanted in enumerate(wanted):
            names.append(f"out.{slot}.{index}" if is_wanted else "@EMPTY@")
            if is_wanted:
                scope.var(names[-1]).get_tensor()
    for name, attribute in call["attrs"].items():
        kind, field = ATTRIBUTE_FIELDS[attribute["type"]]
        value = attribute["value"]
        # An infinity is stored as text.
        if kind.startswith("FLOAT"):
            value = np.array(value, float).tolist()
        op.attrs.add(name=name, type=getattr(proto, kind), **{field: value})
    return op


def difference(ours: dict[str, Any], again: dict[str, Any], held: Any) -> str:
    if not held._is_initialized():
        return "no memory"
    expected, actual = array_of(ours), np.array(held)
    for what, left, right in (
        ("dims", expected.shape, actual.shape),
        ("dtype", expected.dtype, actual.dtype),
        ("LoD", ours["lod"], held.lod()),
    ):
        if left != right:
            return f"{what}: ours {left}, the wheel's {right}"
    # What the original leaves unwritten differs between its two stored runs.
    is_written = (expected == array_of(again)) | (expected != expected)
    bound = TOLERANCE.get(expected.real.itemsize, 0) if expected.dtype.kind in "fc" else 0
    same = (
        np.isclose(actual, expected, bound, bound, equal_nan=True) if bound else actual == expected
    )
    wrong = is_written & ~same
    return (
        f"values: ours {expected[wrong][0]}, the wheel's {actual[wrong][0]}" if wrong.any() else ""
    )


def judge(case: dict[str, Any]) -> tuple[str, str]:
    scope = core.Scope()
    try:
        core.Operator.create(describe(case["call"], scope).SerializeToString()).run(
            scope, core.CPUPlace()
        )
    except Exception as error:
        summary = re.split(r"Error Message Summary:\s*-+", str(error))[-1]
        return "rejected", " ".join(summary.split())[:200]
    again = case.get("second_result", case["result"])["outputs"]
    for slot, tensors in case["result"]["outputs"].items():
        for index, ours in enumerate(tensors):
            if "base64" in ours:
                held = scope.find_var(f"out.{slot}.{index}").get_tensor()
                text = difference(ours, again[slot][index], held)
                if text:
                    return "different", f"{slot} {text}"
    return "same", ""


def serve(cases: list[dict[str, Any]], results: Connection) -> None:
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    for case in cases:
        signal.alarm(SECONDS_PER_CASE)
        results.send(judge(case))


def judge_all(cases: list[dict[str, Any]]) -> list[tuple[str, str]]:
    """In a child process, which is replaced when the wheel crashes."""
    verdicts: list[tuple[str, str]] = []
    while len(verdicts) < len(cases):
        reader, writer = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(
            target=serve, args=(cases[len(verdicts) :], writer)
        )
        child.start()
        writer.close()
        try:
            while len(verdicts) < len(cases):
                verdicts.append(reader.recv())
        except EOFError:
            verdicts.append(("crashed", ""))
        child.join()
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+")
    operators: Counter[str] = Counter()
    for file in parser.parse_args().files:
        suite = json.loads(file.read_text())
        numbers = [number for number, case in enumerate(suite["cases"]) if is_plain(case)]
        if suite["op"] not in core._get_all_register_op_kernels():
            operators["not in the wheel"] += 1
            continue
        verdicts = judge_all([suite["cases"][number] for number in numbers])
        counts = Counter(kind for kind, _ in verdicts)
        if counts["different"]:
            outcome = "different"
        elif counts["same"] < ENOUGH_CASES:
            outcome = "too few cases ran"
        else:
            outcome = "same" if len(counts) == 1 else "same where the wheel runs"
        operators[outcome] += 1
        print(f"{suite['op']}: {outcome} {dict(counts)}", flush=True)
        first: dict[str, str] = {}
        for at, (kind, text) in enumerate(verdicts):
            if kind != "same":
                first.setdefault(
                    kind + re.sub(r"[\d.]", "", text)[:16], f"case {numbers[at]} {kind}: {text}"
                )
        for line in first.values():
            print("   ", line)
    print(f"paddlepaddle {paddle.__version__}: {dict(operators)}")


if __name__ == "__main__":
    main()
