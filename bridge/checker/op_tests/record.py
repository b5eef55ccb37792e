"""Runs one file of OpTests without Paddle, and records what they check.

    record.py FILE BACKEND OPERATORS.json FOLDER

OPERATORS.json lists `all` operators of the port, and those `wanted` in this run. FOLDER gets what
recording.py writes, and summary.json: the tests that were skipped, or why the file does not load.
"""

from __future__ import annotations

import importlib.util
import json
import os
import sys
import traceback
import types
import unittest
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import paddle_stand_in
from op_test import OpTest
from paddle_stand_in import Missing
from recording import Json, Recording

# The names that old tests use, and that NumPy has since dropped.
OLD_NUMPY_NAMES = {
    "complex": complex,
    "float": float,
    "int": int,
    "object": object,
    "str": str,
    "float_": np.float64,
    "Inf": np.inf,
    "NaN": np.nan,
    "alltrue": np.all,
    "cumproduct": np.cumprod,
    "product": np.prod,
    "round_": np.round,
    "row_stack": np.vstack,
}


def load(file: Path) -> types.ModuleType:
    """As `python FILE` in its folder would, from where tests reach others by relative paths."""
    os.chdir(file.parent)
    # The folder that has the tests' own op_test.py also has what they share.
    shared = [each for each in file.parents if (each / "op_test.py").exists()]
    sys.path[:1] = map(str, [file.parent, *shared[:1]])
    spec = importlib.util.spec_from_file_location(file.stem, file)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[file.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    Missing.is_loading = False
    return module


def describe(error: BaseException) -> str:
    if isinstance(error, unittest.SkipTest):
        return str(error)
    return "it raises " + " ".join("".join(traceback.format_exception_only(error)).split())


def run_test(test: unittest.TestCase, recording: Recording, name: str) -> str:
    """Returns why the test is skipped, or nothing."""
    result = unittest.TestResult()
    test.run(result)
    raised = [trace.strip().splitlines()[-1] for _, trace in result.errors + result.failures]
    reasons = [reason for _, reason in result.skipped] + [f"it raises {each}" for each in raised]
    if raised:
        recording.pending.clear()
    elif not reasons and not recording.pending:
        reasons = [f"it checks nothing on the {recording.backend.upper()}"]
    recording.keep(name, with_expectations=not reasons)
    return reasons[0] if reasons else ""


def run_class(case: type[unittest.TestCase], title: str, recording: Recording) -> Iterator[Json]:
    """Yields each test's name, and why it is skipped."""
    obstacle = ""
    if not issubclass(case, OpTest):
        obstacle = "it is no OpTest"
    elif not getattr(case, "__unittest_skip__", False):
        try:
            case.setUpClass()
        except Exception as error:
            obstacle = describe(error)
    for method in unittest.defaultTestLoader.getTestCaseNames(case):
        name = f"{title}.{method}"
        try:
            reason = obstacle or run_test(case(method), recording, name)
        except Exception as error:
            reason = describe(error)
        yield {"name": name, "reason": reason}


def record(file: Path, recording: Recording) -> Json:
    try:
        module = load(file)
    except (Exception, SystemExit) as error:
        return {"error": describe(error)}
    # A class that the file imports is tested by the file that defines it.
    tests = [
        test
        for title, case in sorted(vars(module).items())
        if isinstance(case, type)
        and issubclass(case, unittest.TestCase)
        and case.__module__ == module.__name__
        for test in run_class(case, title, recording)
    ]
    recording.write()
    return {"tests": len(tests), "skipped": [each for each in tests if each["reason"]]}


def main() -> None:
    file, backend, operators_file, folder = sys.argv[1:]
    operators = json.loads(Path(operators_file).read_text(encoding="utf-8"))
    warnings.simplefilter("ignore")
    for name, value in OLD_NUMPY_NAMES.items():
        vars(np).setdefault(name, value)
    paddle_stand_in.install(backend)
    OpTest.recording = Recording(Path(folder), backend, operators["all"], operators["wanted"])
    (Path(folder) / "summary.json").write_text(json.dumps(record(Path(file), OpTest.recording)))


if __name__ == "__main__":
    main()
