"""Writes a test's calls and expectations down for the checker: inputs/op_tests.h reads them."""

from __future__ import annotations

import hashlib
import io
import itertools
import json
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from paddle_stand_in import Missing

Json = dict[str, Any]


def named_entries(slot: str, value: Any) -> list[tuple[str, Any]]:
    """A slot holds one value, or a list of (name, value)."""
    is_list = isinstance(value, list) and all(
        isinstance(each, tuple | list) and len(each) > 1 and isinstance(each[0], str)
        for each in value
    )
    return [(each[0], each[1]) for each in value] if is_list else [(slot, value)]


def attribute_text(value: Any) -> Any:
    """As in cases.yaml, where only the checker knows an attribute's type."""
    if isinstance(value, Missing):
        value.refuse()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [attribute_text(each) for each in value]
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return f"{value:.0f}" if isinstance(value, float) else str(int(value))
    return str(value)


class Recording:
    """The checks of one file's tests. Each operator has a folder, with checks.json and arrays."""

    def __init__(self, folder: Path, backend: str, operators: list[str], wanted: list[str]) -> None:
        self.folder = folder
        self.backend = backend
        self.operators = operators
        self.wanted = wanted
        self.checks: dict[str, list[Json]] = {}
        # Those of the test that is running, each with its operator.
        self.pending: list[tuple[str, Json]] = []

    def require_operator(self, operator: str) -> None:
        if operator not in self.operators:
            raise unittest.SkipTest(f"the port has no operator {operator}")

    def tensor(self, operator: str, value: Any) -> Json:
        """`value` is an array, or a tuple of one and the lengths of its sequences."""
        has_lod = isinstance(value, tuple)
        saved = io.BytesIO()
        np.save(saved, np.asarray(value[0] if has_lod else value), allow_pickle=False)
        name = hashlib.sha256(saved.getbuffer()).hexdigest()[:24] + ".npy"
        if operator in self.wanted:
            (self.folder / operator).mkdir(exist_ok=True)
            (self.folder / operator / name).write_bytes(saved.getbuffer())
        if not has_lod:
            return {"file": name}
        offsets = [list(itertools.accumulate(map(int, level), initial=0)) for level in value[1]]
        return {"file": name, "lod": attribute_text(offsets)}

    def add(self, operator: str, inputs: Json, attrs: Json, outputs: Json, expects: Json) -> None:
        call = {
            "inputs": {
                slot: [self.tensor(operator, each) for _, each in named_entries(slot, value)]
                for slot, value in inputs.items()
            },
            "attrs": {
                name: attribute_text(value) for name, value in attrs.items() if value is not None
            },
            "outputs": {
                slot: str(len(named_entries(slot, value))) for slot, value in outputs.items()
            },
        }
        self.pending.append((operator, {"call": call, **expects}))

    def keep(self, test: str, with_expectations: bool) -> None:
        """Ends a test. The calls of one that did not get to its end are still good cases."""
        for operator, check in self.pending:
            kept = check if with_expectations else {"call": check["call"]}
            if operator in self.wanted:
                self.checks.setdefault(operator, []).append({"test": test, **kept})
        self.pending.clear()

    def write(self) -> None:
        for operator, checks in self.checks.items():
            (self.folder / operator).mkdir(exist_ok=True)
            (self.folder / operator / "checks.json").write_text(json.dumps(checks))
