"""Checks a function's arguments, and gives each the very type that the library takes."""

import numbers
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import paddle
from paddle.base import core

from ._library import Attribute, Slot, native, signature

# The default of a parameter that has none, but follows one that has.
REQUIRED: Any = type("Required", (), {"__repr__": lambda _: "REQUIRED"})()


class Arguments(NamedTuple):
    inputs: list[list[Any]]
    attributes: list[Any]
    # How many entries each output has.
    counts: list[int]

    def in_order(self, op: str) -> list[Any]:
        """As the function has them."""
        slots, _, outputs = signature(op)
        inputs = [
            entries if slot.is_list else next(iter(entries), None)
            for slot, entries in zip(slots, self.inputs, strict=True)
        ]
        keywords = [
            count if slot.is_list else bool(count)
            for slot, count in zip(outputs, self.counts, strict=True)
            if slot.is_list or slot.is_optional
        ]
        return [*inputs, *self.attributes, *keywords]


def _real(value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError
    return float(value)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return str.__str__(value)


def _whole(bits: int) -> Callable[[Any], int]:
    def convert(value: Any) -> int:
        # fluid numbers the data types otherwise than Paddle 3.
        if isinstance(value, core.DataType):
            value = paddle.pir.core.datatype_to_vartype[value]
        number = int(operator.index(value))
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


def attribute_value(op: str, attribute: Attribute, value: Any) -> Any:
    _, name, kind = attribute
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


def _entries(op: str, slot: Slot, value: Any) -> list[Any]:
    if value is REQUIRED or value is None:
        entries = []
    elif isinstance(value, list | tuple) and (slot.is_list or len(value) <= 1):
        entries = list(value)
    else:
        entries = [value]
    if not entries and not slot.is_optional:
        raise TypeError(f"{op}() needs the input '{slot.parameter}'")
    for each in entries:
        if not isinstance(each, paddle.Tensor | paddle.pir.Value):
            raise TypeError(
                f"'{slot.parameter}' of {op}() takes tensors, not {type(each).__name__}"
            )
    # In fluid, a single number has the shape [1].
    return [each if each.shape else each.reshape([1]) for each in entries]


def _count(op: str, slot: Slot, value: Any) -> int:
    if not slot.is_list:
        return int(bool(value))
    count: int = attribute_value(op, Attribute("", f"num_{slot.parameter}", "int"), value)
    if count < 0:
        raise ValueError(f"'num_{slot.parameter}' of {op}() must not be negative")
    return count


def _cast_for_amp(op: str, slots: list[list[Any]]) -> list[list[Any]]:
    """As auto_cast of Paddle 2.2 cast them. Paddle 3 leaves a custom operator's inputs alone."""
    settings = core._get_amp_attrs()
    if settings._amp_level == core.AmpLevel.O0:
        return slots
    half = getattr(paddle, settings._amp_dtype)
    white, black = core._get_amp_op_list()
    has_single = any(each.dtype == paddle.float32 for entries in slots for each in entries)
    wants_half = op in white or settings._amp_level == core.AmpLevel.O2 or not has_single
    can_be_half = op not in black and native.has_kernel(op, half.value)
    wanted = half if wants_half and can_be_half else paddle.float32
    other = paddle.float32 if wanted == half else half
    return [
        [each.astype(wanted) if each.dtype == other else each for each in entries]
        for entries in slots
    ]


def read(op: str, given: Sequence[Any]) -> Arguments:
    inputs, attributes, outputs = signature(op)
    values = iter(given)
    return Arguments(
        _cast_for_amp(op, [_entries(op, slot, next(values)) for slot in inputs]),
        [attribute_value(op, each, next(values)) for each in attributes],
        [
            _count(op, slot, next(values)) if slot.is_list or slot.is_optional else 1
            for slot in outputs
        ],
    )
