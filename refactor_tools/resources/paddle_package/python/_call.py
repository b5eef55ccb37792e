"""What the package's functions are made of."""

import collections
import importlib
from collections.abc import Mapping
from typing import Any

import paddle
from paddle.base import core

from . import _arguments, _programs
from ._arguments import REQUIRED
from ._library import LIBRARY, native

__all__ = ["LIBRARY", "REQUIRED", "api", "default", "outputs", "run"]

_in_dynamic_mode = paddle.in_dynamic_mode
_AMP = core._get_amp_attrs()
_NO_AMP = core.AmpLevel.O0.value


def api(function: Any) -> Any:
    """Has to_static take a function as it is, like one of Paddle's own."""
    if not paddle.__version__.startswith("3.0."):
        return importlib.import_module("paddle.jit.marker").unified(function)
    config = importlib.import_module("paddle.jit.sot.utils.paddle_api_config")
    config.paddle_api_list.append(function)
    return paddle.jit.not_to_static(function)


def default(op: str, attribute: str) -> Any:
    """Of an attribute whose OpMaker computes it. If that fails, a caller must give a value."""
    try:
        value = native.default(op, attribute)
    except Exception:
        return REQUIRED
    return REQUIRED if value is None else value


def outputs(name: str, fields: str) -> Any:
    return collections.namedtuple(name, fields, rename=True, module=__package__)


def run(op: str, *arguments: Any, output_dtypes: Mapping[str, Any] | None = None) -> Any:
    """Returns the only output or a sequence of all, with None for those not wanted."""
    if not _in_dynamic_mode():
        return _programs.append(op, _arguments.read(op, arguments), output_dtypes or {})
    if _AMP._amp_level.__index__() == _NO_AMP:
        result = native.call(op, *arguments)
        if result is not NotImplemented:
            return result
    result = native.call(op, *_arguments.read(op, arguments).in_order(op))
    if result is NotImplemented:
        raise TypeError(f"In dynamic mode, {op}() takes only tensors that have values")
    return result
