"""Loads liboperators.so. wrapper/for_python.cc describes the functions of `native`."""

import ctypes
import functools
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import paddle
from paddle.base import core
from paddle.utils.cpp_extension import load_op_meta_info_and_register_op

_HERE = Path(__file__).parent
_PATH = str(_HERE / "liboperators.so")


class Slot(NamedTuple):
    name: str
    parameter: str
    is_list: bool
    is_optional: bool


class Attribute(NamedTuple):
    name: str
    parameter: str
    type: str


class Signature(NamedTuple):
    inputs: list[Slot]
    attributes: list[Attribute]
    outputs: list[Slot]


class Operator(NamedTuple):
    name: str
    has_function: bool
    has_port: bool
    has_both_versions: bool
    forward: str


def _require_the_paddle_of_the_build() -> None:
    built_for = (_HERE / "built_for.txt").read_text()
    if paddle.__version__.split(".")[:3] != built_for.split("+")[0].split(".")[:3]:
        raise ImportError(
            f"{__package__} was built for Paddle {built_for}, and this is {paddle.__version__}. "
            "Install it again from its folder."
        )
    if paddle.__version__.startswith("2."):
        raise ImportError(f"{__package__} needs Paddle 3, not {paddle.__version__}.")


def placeholder() -> Any:
    """For an input that Paddle demands and nothing reads. It is on the current device."""
    return paddle.zeros([1], "float32")


def _register_custom_operators() -> None:
    load_op_meta_info_and_register_op(_PATH)


_require_the_paddle_of_the_build()
LIBRARY = ctypes.PyDLL(_PATH)
native: Any = ModuleType(f"{__package__}.native")
LIBRARY.AddFunctions.restype = None
LIBRARY.AddFunctions(
    ctypes.py_object(native),
    ctypes.py_object(
        SimpleNamespace(
            is_grad_enabled=core._has_grad,
            placeholder=placeholder,
            register_custom_operators=_register_custom_operators,
            run_custom_operator=paddle._C_ops._run_custom_op,
        )
    ),
)
OPERATORS = {each[0]: Operator(*each) for each in native.operators()}
_FREE_NAMES = OPERATORS.keys() - set(core.get_all_op_names())
native.register_for_programs([name for name in _FREE_NAMES if OPERATORS[name].has_function])
# This also has Python read the operators of the old format again.
_register_custom_operators()


@functools.cache
def signature(op: str) -> Signature:
    inputs, attributes, outputs = native.signature(op)
    return Signature(
        [Slot(*each) for each in inputs],
        [Attribute(*each) for each in attributes],
        [Slot(*each) for each in outputs],
    )
