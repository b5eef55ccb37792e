"""Modes, device plug-ins, and the record of which kernel ran."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from fluid2phi import _core
from fluid2phi.installation import get_lib


class KernelRecord(NamedTuple):
    name: str
    path: Literal["phi", "legacy"]
    place: str
    dtype: str


def last_kernel() -> KernelRecord | None:
    """The last kernel that this thread started, if any."""
    record = KernelRecord(*_core._last_kernel())
    return record if record.name else None


@contextmanager
def mode(
    name: Literal["eager", "static", "phi"], program: _core.Program | None = None
) -> Iterator[None]:
    """Sets this thread's mode for a with block.

    Eager runs and records for backward(), phi only runs, and static appends to `program`.
    """
    if (name == "static") != isinstance(program, _core.Program):
        raise ValueError('Mode "static" takes a Program, and no other mode does.')
    scope = _core._ModeScope(name, program)
    try:
        yield
    finally:
        scope.end()


def load_device_plugin(path: str | os.PathLike[str]) -> list[str]:
    """Installs the devices of a plug-in, and returns their kinds."""
    return _core._load_device_plugin(os.fsencode(Path(path).absolute()))


def emulate_devices() -> list[str]:
    """Installs the emulated device as "npu", "mlu" and "xpu"."""
    return load_device_plugin(Path(get_lib()) / "libfluid2phi_emulated_device.so")
