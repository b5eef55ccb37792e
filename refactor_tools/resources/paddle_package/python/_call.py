"""Calls the custom operators of liboperators.so, in dynamic and in static mode."""

import ctypes
import itertools
import numbers
import operator
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import paddle
from paddle.utils.cpp_extension import load_op_meta_info_and_register_op

try:
    from paddle.jit.marker import unified as api
except ImportError:
    raise ImportError(f"{__package__} needs Paddle 3.3, not {paddle.__version__}.") from None

__all__ = ["REQUIRED", "api", "default", "run"]

_HERE = Path(__file__).parent
# The default of a parameter that has none, but follows one that has.
REQUIRED: Any = type("Required", (), {"__repr__": lambda _: "REQUIRED"})()
# Usage::Mode of wrapper/call.h.
_MODES = {"": 0, "_eager": 1, "_static": 2}


def _load() -> ctypes.CDLL:
    built_for = (_HERE / "built_for.txt").read_text()
    if paddle.__version__.split(".")[:3] != built_for.split("+")[0].split(".")[:3]:
        raise ImportError(
            f"{__package__} was built for Paddle {built_for}, and this is {paddle.__version__}. "
            "Install it again from its folder."
        )
    path = str(_HERE / "liboperators.so")
    load_op_meta_info_and_register_op(path)
    library = ctypes.CDLL(path)
    library.BuildTimeError.restype = library.ComputeDefault.restype = ctypes.c_char_p
    library.HasGradient.restype = library.HasKernel.restype = ctypes.c_bool
    return library


LIBRARY = _load()
# The custom operators of this package that static programs have been given.
_IN_PROGRAMS: set[str] = set()


def _let_programs_see_second_derivatives() -> None:
    """A static program takes a custom operator's gradient for a constant, and so its second
    derivative for zero. Marked as Paddle marks its own gradients, it raises an error there."""
    build_gradient = paddle.base.core.call_vjp

    def build_marked_gradient(op: Any, *arguments: Any) -> Any:
        gradients = build_gradient(op, *arguments)
        if op.name().removeprefix("custom_op.") in _IN_PROGRAMS:
            for each in itertools.chain.from_iterable(gradients):
                if each is not None and each.initialized():
                    each.stop_gradient = False
                    # The gradients of a list are split from one value.
                    if (maker := each.get_defining_op()).name() == "builtin.split":
                        maker.operand_source(0).stop_gradient = False
        return gradients

    paddle.base.core.call_vjp = build_marked_gradient


_let_programs_see_second_derivatives()


def _real(value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError
    return float(value)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _whole(bits: int) -> Callable[[Any], int]:
    def convert(value: Any) -> int:
        number = operator.index(value)
        if not -(1 << bits - 1) <= number < 1 << bits - 1:
            raise TypeError
        return number

    return convert


def _flag(value: Any) -> bool:
    if value not in (False, True):
        raise TypeError
    return bool(value)


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "bool": _flag,
    "int": _whole(32),
    "int64_t": _whole(64),
    "float": _real,
    "double": _real,
    "str": _text,
}


def default(op: str, attribute: str, kind: str) -> Any:
    """Of an attribute whose OpMaker computes it. If that fails, a caller must give a value."""
    texts: list[str] = []

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)  # type: ignore[untyped-decorator]
    def take(text: int, size: int) -> None:
        texts.append(ctypes.string_at(text, size).decode(errors="surrogateescape"))

    if LIBRARY.ComputeDefault(op.encode(), attribute.encode(), take):
        return REQUIRED
    entry = kind.removesuffix("[]")
    parse = str if entry == "str" else float if entry in ("float", "double") else int
    values = tuple(_CONVERTERS[entry](parse(text)) for text in texts)
    return values if kind.endswith("[]") else values[0]


def _attribute(op: str, name: str, kind: str, value: Any) -> Any:
    if value is REQUIRED:
        raise TypeError(f"{op}() needs the argument '{name}'")
    convert = _CONVERTERS[kind.removesuffix("[]")]
    try:
        if not kind.endswith("[]"):
            return convert(value)
        if isinstance(value, str):
            raise TypeError
        return [convert(each) for each in value]
    except TypeError:
        raise TypeError(f"'{name}' of {op}() must be of type {kind}, not {value!r}") from None


def _entries(op: str, name: str, kind: str, value: Any) -> list[Any]:
    is_list = "[]" in kind
    if value is REQUIRED or value is None:
        entries = []
    else:
        entries = list(value) if is_list and isinstance(value, list | tuple) else [value]
    if not entries and not kind.endswith("?"):
        raise TypeError(f"{op}() needs the input '{name}'")
    for each in entries:
        if not isinstance(each, paddle.Tensor | paddle.pir.Value):
            raise TypeError(f"'{name}' of {op}() takes tensors, not {type(each).__name__}")
    # In fluid, a single number has the shape [1].
    return [each if each.shape else each.reshape([1]) for each in entries]


def _cast_for_amp(op: str, slots: list[list[Any]]) -> list[list[Any]]:
    """As auto_cast of Paddle 2.2 cast them. Paddle 3 leaves a custom operator's inputs alone."""
    core = paddle.base.core
    settings = core._get_amp_attrs()
    if settings._amp_level == core.AmpLevel.O0:
        return slots
    half = getattr(paddle, settings._amp_dtype)
    white, black = core._get_amp_op_list()
    has_single = any(each.dtype == paddle.float32 for entries in slots for each in entries)
    wants_half = op in white or settings._amp_level == core.AmpLevel.O2 or not has_single
    can_be_half = op not in black and LIBRARY.HasKernel(op.encode(), half.value)
    wanted = half if wants_half and can_be_half else paddle.float32
    other = paddle.float32 if wanted == half else half
    return [
        [each.astype(wanted) if each.dtype == other else each for each in entries]
        for entries in slots
    ]


def _mode(op: str, slots: Iterable[Sequence[Any]]) -> str:
    if not LIBRARY.HasGradient(op.encode()):
        return ""
    if not paddle.in_dynamic_mode():
        return "_static"
    is_wanted = any(not each.stop_gradient for entries in slots for each in entries)
    return "_eager" if is_wanted and paddle.is_grad_enabled() else ""


def _describe(slots: Iterable[Sequence[Any]], outputs: Iterable[bool]) -> list[int]:
    """What Usage of wrapper/call.h reads."""
    is_dynamic = paddle.in_dynamic_mode()
    usage = []
    for entries in slots:
        usage.append(len(entries))
        for each in entries:
            # In a static program, stop_gradient may yet change.
            is_wanted = (
                not each.stop_gradient
                if is_dynamic
                else each.dtype.name.startswith(("FLOAT", "BFLOAT", "COMPLEX"))
            )
            usage += [int(is_wanted), each.dtype.value, len(each.shape), *each.shape]
    return usage + [int(wanted) for wanted in outputs]


def run(
    op: str,
    custom_op: str,
    inputs: Sequence[tuple[str, str, Any]],
    attributes: Sequence[tuple[str, str, Any]],
    outputs: Sequence[bool],
) -> Any:
    """Takes each input and attribute as its name, type and value. A type that ends in ? is
    optional. Returns the only output or a tuple of all, with None for those not wanted."""
    slots = _cast_for_amp(op, [_entries(op, *each) for each in inputs])
    mode = _mode(op, slots)
    usage = [*_describe(slots, outputs), _MODES[mode]]
    arguments = []
    for (_, kind, _), entries in zip(inputs, slots, strict=True):
        # Paddle differentiates no operator with an absent input, so it gets a placeholder.
        given = entries or [paddle.zeros([1], "float32")]
        arguments.append(given if "[]" in kind else given[0])
    arguments = arguments or [paddle.zeros([1], "float32")]
    custom_op += mode if paddle.in_dynamic_mode() else "_static"
    if not paddle.in_dynamic_mode():
        _IN_PROGRAMS.add(custom_op)
        # Paddle merges calls that look alike, and runs one on constants only once, unless they
        # depend on a random operator of its own. With a seed, this draws on no shared generator.
        arguments.append(paddle.uniform([1], "float32", seed=1))
    results = paddle._C_ops._run_custom_op(
        custom_op, *arguments, *(_attribute(op, *each) for each in attributes), usage
    )
    if not paddle.in_dynamic_mode() and (error := LIBRARY.BuildTimeError()):
        raise ValueError(f"{op}: {error.decode(errors='replace')}")
    # The last is wrapper/shape_notes.h's. A static program demands a gradient of any other result.
    for each in results[-1:] if mode else results:
        each.stop_gradient = True
    kept = [each if wanted else None for each, wanted in zip(results, outputs, strict=False)]
    return kept[0] if len(kept) == 1 else tuple(kept)
