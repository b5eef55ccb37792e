"""Runs fluid operators by name, on their fluid kernel or on their phi kernel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from fluid2phi import _core
from fluid2phi._core import Tensor

_GRAD = "@GRAD"


class Slot(NamedTuple):
    is_list: bool
    optional: bool


@dataclass(frozen=True)
class Operator:
    name: str
    inputs: dict[str, Slot]
    outputs: dict[str, Slot]
    # The operator whose OpMaker declares the attributes: for a gradient, the forward one.
    declared_by: str
    # The inputs that its forward run may have lacked, and that then have no gradient.
    may_be_absent: frozenset[str] = frozenset()
    # The slots of its forward run that its grad maker does not pass on. They may be given.
    unread: frozenset[str] = frozenset()
    # None stands for the process's own registries.
    original: _core._Library | None = None
    port: _core._Library | None = None


def schemas_of(
    library: _core._Library | None,
) -> dict[str, tuple[dict[str, Slot], dict[str, Slot]]]:
    """The inputs and outputs that each operator's OpMaker declares. A gradient has none."""

    def slots(declared: dict[str, tuple[bool, bool]]) -> dict[str, Slot]:
        return {name: Slot(*traits) for name, traits in declared.items()}

    return {
        name: (slots(inputs), slots(outputs))
        for name, (inputs, outputs) in _core._schemas(library).items()
    }


class Operators(ABC):
    """A set of operators, with the legacy slot and attribute names on both paths."""

    @property
    @abstractmethod
    def names(self) -> list[str]:
        """The operators' types, sorted."""

    @abstractmethod
    def _find(self, name: str, place: str) -> Operator: ...

    def run(
        self,
        name: str,
        inputs: Mapping[str, Any] | None = None,
        attrs: Mapping[str, Any] | None = None,
        path: Literal["phi", "legacy", "shadow", "auto"] | None = None,
        *,
        outputs: Iterable[str] | Mapping[str, int] | None = None,
        place: str | None = None,
    ) -> dict[str, Any]:
        """Runs one operator, and returns its outputs by slot.

        An input is a Tensor or an array, or a list of them for a list slot. So is each output;
        one that the kernel left unwritten is None. `outputs` names the slots that are wanted,
        with a count for a list; by default all are. Without `path`, the routes decide. Without
        `place`, it runs where the inputs are.
        """
        if name not in self.names:
            raise ValueError(f"There is no operator {name!r} here, only: {', '.join(self.names)}.")
        given = {slot: value for slot, value in (inputs or {}).items() if value is not None}
        place = place or _place_of(given.values())
        op = self._find(name, place)
        tensors = _input_tensors(op, given)
        counts = _output_counts(op, tensors, outputs)
        path = path or _core._route(name, place)
        results = _core._run(
            op.original,
            op.port,
            name,
            op.declared_by,
            tensors,
            dict(attrs or {}),
            counts,
            path,
            place,
        )
        return {
            slot: values if op.outputs[slot].is_list else values[0]
            for slot, values in results.items()
            if counts[slot] > 0 or op.outputs[slot].is_list
        }


def _place_of(values: Iterable[Any]) -> str:
    for value in values:
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, Tensor) and each.place.startswith("gpu:"):
                return each.place
    return "cpu"


def _check_slots(op: Operator, side: str, given: Iterable[str], known: Mapping[str, Slot]) -> None:
    for slot in given:
        if slot not in known:
            raise ValueError(
                f"{op.name} has no {side} {slot!r}, only: {', '.join(known) or 'none'}."
            )


def _input_tensors(op: Operator, given: Mapping[str, Any]) -> dict[str, list[Tensor]]:
    given = {slot: value for slot, value in given.items() if slot not in op.unread}
    _check_slots(op, "input", given, op.inputs)
    for slot, traits in op.inputs.items():
        if not traits.optional and slot not in given:
            raise ValueError(f"{op.name} needs its input {slot!r}.")

    def tensors(slot: str, value: Any) -> list[Tensor]:
        is_several = op.inputs[slot].is_list and not isinstance(value, Tensor | np.ndarray)
        return [
            each if isinstance(each, Tensor) else Tensor(each)
            for each in (value if is_several else [value])
        ]

    return {slot: tensors(slot, value) for slot, value in given.items()}


def _output_counts(
    op: Operator,
    inputs: Mapping[str, list[Tensor]],
    wanted: Iterable[str] | Mapping[str, int] | None,
) -> dict[str, int]:
    if wanted is None:
        wanted = [slot for slot in op.outputs if not _is_gradient_of_absent(op, slot, inputs)]
    slots = [wanted] if isinstance(wanted, str) else list(wanted)
    _check_slots(op, "output", slots, op.outputs)
    counts = {
        slot: int(not traits.optional and not traits.is_list) for slot, traits in op.outputs.items()
    }
    for slot in slots:
        if not op.outputs[slot].is_list:
            counts[slot] = 1
        elif isinstance(wanted, Mapping):
            counts[slot] = wanted[slot]
        elif slot.removesuffix(_GRAD) in inputs:
            counts[slot] = len(inputs[slot.removesuffix(_GRAD)])
        else:
            raise ValueError(
                f"Output {slot!r} of {op.name} is a list: say outputs={{{slot!r}: N}}."
            )
    return counts


def _is_gradient_of_absent(op: Operator, slot: str, inputs: Mapping[str, list[Tensor]]) -> bool:
    forward = slot.removesuffix(_GRAD)
    return forward != slot and forward in op.may_be_absent and forward not in inputs


class _Builtin(Operators):
    def __init__(self) -> None:
        self._schemas = schemas_of(None)

    @property
    def names(self) -> list[str]:
        return list(self._schemas)

    def _find(self, name: str, place: str) -> Operator:
        forward = name.removesuffix("_grad")
        inputs, outputs = self._schemas[forward]
        if forward == name:
            return Operator(name, inputs, outputs, name)
        # A gradient takes what it needs of the forward run.
        saved = {slot: Slot(traits.is_list, True) for slot, traits in (inputs | outputs).items()}
        gradients = {
            slot + _GRAD: Slot(traits.is_list, True)
            for slot, traits in inputs.items()
            if not traits.optional
        }
        return Operator(name, saved | {"Out" + _GRAD: Slot(False, False)}, gradients, forward)


builtin: Operators = _Builtin()
