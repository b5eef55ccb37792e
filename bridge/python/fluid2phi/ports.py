"""Loads a folder that `fluid2phi port -o` wrote, together with its originals."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from typing import Any

from fluid2phi import _core
from fluid2phi.operators import Operator, Operators, Slot, schemas_of

_LISTING_VERSION = 1

# By content, since a library's code stays in the process for good.
_loaded: dict[bytes, _core._Library] = {}


class BuildError(RuntimeError):
    """A port or its original could not be built."""


def load(folder: str | os.PathLike[str]) -> Operators:
    """Builds the port in `folder` as it is now, if it has changed, and returns its operators.

    This runs the folder's code, and needs the `fluid2phi` command: the one that FLUID2PHI_COMMAND
    names, or else the one beside this Python or on the PATH.
    """
    return _Port(Path(folder).absolute())


def _command() -> str:
    named = os.environ.get("FLUID2PHI_COMMAND")
    if named:
        found = shutil.which(named)
    else:
        found = shutil.which(Path(sys.executable).with_name("fluid2phi")) or shutil.which(
            "fluid2phi"
        )
    if found is None:
        raise BuildError(
            f"The command {named or 'fluid2phi'} was not found. Put build/bin on the PATH, or "
            "set FLUID2PHI_COMMAND to it."
        )
    return os.fspath(found)


def _load_copy(library: Path) -> _core._Library:
    """The loader would take a rebuilt file for the one of that name which it already has."""
    content = library.read_bytes()
    key = hashlib.sha256(content).digest()
    if key not in _loaded:
        with tempfile.NamedTemporaryFile(dir=library.parent, prefix=uuid.uuid4().hex) as copy:
            copy.write(content)
            copy.flush()
            _loaded[key] = _core._Library(os.fsencode(copy.name))
    return _loaded[key]


def _slots(facts: list[dict[str, Any]]) -> dict[str, Slot]:
    return {slot["name"]: Slot(slot["list"], slot["optional"]) for slot in facts}


class _Build:
    """The libraries of one backend."""

    def __init__(self, folder: Path, backend: str) -> None:
        self._folder = folder
        done = subprocess.run(
            [_command(), "build", "--backend", backend, folder], capture_output=True, check=False
        )
        if done.returncode not in (0, 1):
            raise BuildError(
                done.stderr.decode(errors="replace").strip()
                or f"fluid2phi ended with status {done.returncode}"
            )
        listing = json.loads(done.stdout)
        if (listing["version"], listing["runtime"]) != (_LISTING_VERSION, _core.__version__):
            raise BuildError(
                f"The command is version {listing['runtime']}, this package {_core.__version__}."
            )
        self.facts: dict[str, Any] = listing["facts"]
        self._port = self._load(listing["port"])
        self._described: dict[str, Operator | None] = {}
        self._originals: dict[str, _core._Library | RuntimeError] = {}
        for name, original in listing["originals"].items():
            # One that fails costs only its own operators.
            try:
                self._originals[name] = self._load(original)
            except RuntimeError as error:
                self._originals[name] = error

    def _load(self, built: dict[str, str]) -> _core._Library:
        if "error" in built:
            raise BuildError(f"{built['error']}\nSee {self._folder / built['log']}")
        return _load_copy(self._folder / built["library"])

    def operator(self, name: str) -> Operator | None:
        if name not in self._described:
            self._described[name] = self._describe(name)
        return self._described[name]

    def _describe(self, name: str) -> Operator | None:
        original = self._originals.get(name)
        if original is None:
            return None
        if isinstance(original, RuntimeError):
            raise BuildError(f"The original of {name} is not usable: {original}")
        schemas = schemas_of(original)
        inputs, outputs = schemas[name]
        facts = self.facts[name]
        if not inputs and not outputs:
            inputs, outputs = _slots(facts["inputs"]), _slots(facts["outputs"])
        while "forward" in facts:
            facts = facts["forward"]
        forward = facts["name"]
        optional = frozenset(slot for slot, traits in inputs.items() if traits.optional)
        saved = schemas.get(forward, ()) if forward != name else ()
        unread = frozenset(slot for slots in saved for slot in slots if slot not in inputs)
        return Operator(name, inputs, outputs, forward, optional, unread, original, self._port)


class _Port(Operators):
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise FileNotFoundError(f"{folder}: no such folder")
        self._folder = folder
        self._builds = {"cpu": _Build(folder, "cpu")}

    @property
    def names(self) -> list[str]:
        return sorted(self._builds["cpu"].facts)

    def _find(self, name: str, place: str) -> Operator:
        backend = place.partition(":")[0]
        if backend == "gpu" and backend not in self._builds:
            if _core.device_count("gpu") == 0:
                raise RuntimeError(f"There is no device {place}.")
            self._builds[backend] = _Build(self._folder, backend)
        found = self._builds[backend].operator(name) if backend in self._builds else None
        if found is None:
            raise ValueError(f"{name} has no kernel for {place}.")
        return found

    def __repr__(self) -> str:
        return f"<fluid2phi port {self._folder}: {', '.join(self.names)}>"
