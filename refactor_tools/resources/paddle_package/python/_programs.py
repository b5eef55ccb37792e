"""Adds a call to a static program, as a custom operator."""

import itertools
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import paddle

from ._arguments import Arguments
from ._library import Attribute, native, placeholder, signature

_PREFIX = f"custom_op.{__package__}__".replace("_grad", "_Grad")
# For each input or output of an operator in a program, its entries.
Values = list[list[Any]]


def tensor_numbers(dtype: Any, shape: Sequence[int]) -> list[int]:
    return [dtype.value, len(shape), *shape]


def usage_of(
    inputs: Iterable[Sequence[tuple[Any, Sequence[int]]]], counts: Iterable[int]
) -> list[int]:
    """The first two parts of what wrapper/usage.h describes. An entry is a type and a shape."""
    usage = []
    for entries in inputs:
        usage.append(len(entries))
        for dtype, shape in entries:
            # Whether a value of a program wants a gradient may yet change.
            is_continuous = dtype.name.startswith(("FLOAT", "BFLOAT", "COMPLEX"))
            usage += [int(is_continuous), *tensor_numbers(dtype, shape)]
    return [*usage, *counts]


def custom_value(attribute: Attribute, value: Any) -> Any:
    """As CustomType() of wrapper/usage.h wants it."""
    if attribute.type == "bool[]":
        return [int(each) for each in value]
    if attribute.type == "double[]":
        return list(struct.unpack(f"{len(value)}q", struct.pack(f"{len(value)}d", *value)))
    return value


def read_tensor_numbers(numbers: Sequence[int]) -> Iterator[tuple[Any, Sequence[int]]]:
    while numbers:
        dtype, rank, *numbers = numbers
        yield paddle.base.core.DataType(dtype), numbers[:rank]
        numbers = numbers[rank:]


def append(op: str, given: Arguments, output_dtypes: Mapping[str, Any]) -> Any:
    slots, attributes, outputs = signature(op)
    stated = {
        name: paddle.pir.core.convert_np_dtype_to_dtype_(dtype)
        if not isinstance(dtype, paddle.base.core.DataType)
        else dtype
        for name, dtype in output_dtypes.items()
    }
    if unknown := stated.keys() - {each.parameter for each in outputs}:
        raise TypeError(f"{op}() has no output '{min(unknown)}'")
    if not outputs:
        raise NotImplementedError(f"{op}() has no output, so a static program would drop it")
    usage = usage_of(
        ([(each.dtype, each.shape) for each in entries] for entries in given.inputs), given.counts
    )
    try:
        described = read_tensor_numbers(native.describe(op, usage, *given.attributes))
        for slot, count in zip(outputs, given.counts, strict=True):
            for dtype, shape in itertools.islice(described, count):
                usage += tensor_numbers(stated.get(slot.parameter, dtype), shape)
        custom_op, _, entry_of_result, has_gradient = native.static_layout(op, usage)
    except Exception as error:
        raise ValueError(f"{op}: {error}") from None
    inputs = []
    for slot, entries in zip(slots, given.inputs, strict=True):
        # Paddle differentiates no operator with an absent input.
        present = entries or [placeholder()]
        inputs.append(present if slot.is_list else present[0])
    results = paddle._C_ops._run_custom_op(
        custom_op,
        *(inputs or [placeholder()]),
        # Paddle merges calls that look alike, and runs one on constants only once, unless they
        # depend on a random operator of its own. With a seed, this draws on no shared generator.
        paddle.uniform([1], "float32", seed=1),
        *map(custom_value, attributes, given.attributes),
        usage,
    )
    # The last holds the notes. A program demands a gradient of any other result.
    for each in results[-1:] if has_gradient else results:
        each.stop_gradient = True
    by_entry = dict(zip(entry_of_result, results, strict=False))
    entries_in_order = (by_entry[entry] for entry in range(sum(given.counts)))
    values = []
    for slot, count in zip(outputs, given.counts, strict=True):
        entries = list(itertools.islice(entries_in_order, count))
        values.append(entries if slot.is_list else next(iter(entries), None))
    return values[0] if len(values) == 1 else values


def _second_gradient(op: Any, inputs: Values, given: Values, unwanted: list[list[bool]]) -> Values:
    """Paddle cannot run a custom operator that is registered as a second gradient in a program,
    so the package also registers it as a forward one. `op` is the first gradient."""
    name = op.name().removeprefix("custom_op.").removesuffix("_grad") + "_second"
    attributes = op.attrs()
    results = paddle._C_ops._run_custom_op(
        name,
        *itertools.chain(*inputs, *given),
        *(attributes[each] for each in op.get_attr_names()),
    )
    return [[None if stopped else each] for each, (stopped,) in zip(results, unwanted, strict=True)]


def _let_programs_see_higher_derivatives() -> None:
    """A program takes a custom operator's gradient for a constant, and so the next derivative
    for zero. Marked as Paddle marks its own gradients, it is differentiated, or raises."""
    build_gradient = paddle.base.core.call_vjp

    def build_marked_gradient(
        op: Any, inputs: Values, outputs: Values, given: Values, unwanted: list[list[bool]]
    ) -> Any:
        if not op.name().startswith(_PREFIX):
            return build_gradient(op, inputs, outputs, given, unwanted)
        gradients = (
            _second_gradient(op, inputs, given, unwanted)
            if op.name().endswith("_grad")
            else build_gradient(op, inputs, outputs, given, unwanted)
        )
        for each in itertools.chain.from_iterable(gradients):
            if each is not None and each.initialized():
                each.stop_gradient = False
                # The gradients of a list are split from one value.
                if (maker := each.get_defining_op()).name() == "builtin.split":
                    maker.operand_source(0).stop_gradient = False
        return gradients

    paddle.base.core.call_vjp = build_marked_gradient


_let_programs_see_higher_derivatives()
