"""What a test file gets when it imports `paddle`.

Every name can be imported, so that a file loads whatever else it tests. The few that tests built
on OpTest use have values. Any other raises NeedsPaddle once a test calls it.
"""

from __future__ import annotations

import enum
import importlib
import importlib.abc
import importlib.machinery
import math
import sys
import types
import unittest
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

# Paddle's tests also import one another by their place in its package.
TESTS_PACKAGE = "paddle.fluid.tests.unittests."


class NeedsPaddle(unittest.SkipTest):
    def __init__(self, name: str) -> None:
        super().__init__(f"it needs {name}")


class Missing:
    """A name of Paddle's that has no stand-in."""

    # While a file loads, such a name may be called as a decorator or to set an option.
    is_loading = True

    def __init__(self, name: str, known: dict[str, Any]) -> None:
        self._name = name
        self._known = known

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        full_name = f"{self._name}.{name}"
        known = self._known.get(full_name) or self._known.get(name)
        return known or Missing(full_name, self._known)

    def __call__(self, *_arguments: object, **_options: object) -> Missing:
        if not Missing.is_loading:
            self.refuse()
        return self

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (type("MissingBase", (), {"__new__": self.refuse}),)

    def refuse(self, *_arguments: object, **_options: object) -> NoReturn:
        raise NeedsPaddle(self._name)

    __bool__ = __int__ = __iter__ = __array__ = __enter__ = __exit__ = refuse


class VarType(enum.IntEnum):
    """As numbered in framework.proto."""

    BOOL = 0
    INT16 = 1
    INT32 = 2
    INT64 = 3
    FP16 = 4
    FP32 = 5
    FP64 = 6
    LOD_TENSOR = 7
    SELECTED_ROWS = 8
    LOD_TENSOR_ARRAY = 13
    UINT8 = 20
    INT8 = 21
    BF16 = 22
    COMPLEX64 = 23
    COMPLEX128 = 24


class Place:
    backend = "another device"

    def __init__(self, device: int = 0) -> None:
        self.device = device


class CPUPlace(Place):
    backend = "cpu"


class CUDAPlace(Place):
    backend = "gpu"


def var_type_of(dtype: Any) -> VarType:
    name = np.dtype(dtype).name
    return VarType.BF16 if name == "uint16" else VarType[name.replace("float", "fp").upper()]


def round_half_away_from_zero(number: float, digits: int = 0) -> float:
    scale = 10.0**digits
    return math.copysign(math.floor(abs(number) * scale + 0.5), number) / scale


def known_names(backend: str) -> dict[str, Any]:
    """Most go by their last part, since Paddle offers them in several modules."""
    has_cuda = backend == "gpu"
    known: dict[str, Any] = {
        "CPUPlace": CPUPlace,
        "CUDAPlace": CUDAPlace,
        "paddle.compat.long_type": int,
        "paddle.compat.round": round_half_away_from_zero,
        "VarDesc": types.SimpleNamespace(VarType=VarType),
        "convert_np_dtype_to_dtype_": var_type_of,
        "cudnn_version": lambda: 8100 if has_cuda else -1,
        "get_cudnn_version": lambda: 8100 if has_cuda else None,
        "get_cuda_device_count": lambda: int(has_cuda),
    }
    answers = {
        Place: ["NPUPlace", "XPUPlace", "MLUPlace", "CUDAPinnedPlace"],
        lambda *_: has_cuda: ["is_compiled_with_cuda", "op_support_gpu", "is_float16_supported"],
        lambda *_: False: ["supports_bfloat16", "supports_bfloat16_fast_performance"]
        + [
            f"is_compiled_with_{each}" for each in ("rocm", "npu", "xpu", "mlu", "mkldnn", "ascend")
        ],
        # No test's expected outputs depend on these.
        lambda *_: None: ["enable_static", "disable_static", "seed", "set_device"],
    }
    return known | {name: answer for answer, names in answers.items() for name in names}


class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, known: dict[str, Any]) -> None:
        self.known = known

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] != "paddle":
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: types.ModuleType) -> None:
        name = module.__name__
        if name.startswith(TESTS_PACKAGE):
            sys.modules[name] = importlib.import_module(name.removeprefix(TESTS_PACKAGE))
        else:
            vars(module)["__getattr__"] = Missing(name, self.known).__getattr__


def install(backend: str) -> None:
    """From now on `import paddle` gives the stand-in, even where Paddle is installed."""
    sys.meta_path.insert(0, Finder(known_names(backend)))
