"""Converts an inference model that fluid saved to the format of Paddle 3.

models.convert("old/__model__", "new/model")
paddle.jit.load("new/model")
"""

import inspect
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import paddle
from paddle.base import core
from paddle.base.proto import framework_pb2 as pb

from . import _arguments, _programs
from ._library import OPERATORS, Attribute, Slot, native, signature
from ._saved_model import DENSE_TENSOR, ModelError, SavedModel, slots_of, tensor_of, translate

__all__ = ["ModelError", "convert"]

# For each type of attribute as a custom operator takes it: its AttrType, and its field.
_FIELDS = {
    "int": (pb.INT, "i"),
    "float": (pb.FLOAT, "f"),
    "str": (pb.STRING, "s"),
    "int[]": (pb.INTS, "ints"),
    "float[]": (pb.FLOATS, "floats"),
    "str[]": (pb.STRINGS, "strings"),
    "bool": (pb.BOOLEAN, "b"),
    "bool[]": (pb.INTS, "ints"),
    "int64_t": (pb.LONG, "l"),
    "int64_t[]": (pb.LONGS, "longs"),
    "double": (pb.FLOAT64, "float64"),
    "double[]": (pb.LONGS, "longs"),
}
_FIELD_OF_TYPE = dict(_FIELDS.values()) | {pb.BOOLEANS: "bools", pb.FLOAT64S: "float64s"}
# From phi's numbers of the data types to fluid's.
_FLUID_TYPES = {new.value: int(old) for old, new in paddle.pir.core.vartype_to_datatype.items()}


def _set_attribute(op: Any, name: str, kind: str, value: Any) -> None:
    number, field = _FIELDS[kind]
    op.attrs.add(name=name, type=number, **{field: value})


def _attribute_of(op: Any, attribute: Attribute) -> Any:
    """The default, if the model is older than the attribute."""
    given = {each.name: each for each in op.attrs}.get(attribute.name)
    if given is not None and given.type in _FIELD_OF_TYPE:
        value = getattr(given, _FIELD_OF_TYPE[given.type])
    else:
        package = sys.modules[__package__]
        function = getattr(package, op.type, None) or getattr(package, op.type + "_")
        parameters = inspect.signature(function).parameters
        value = (
            parameters.get(attribute.parameter) or parameters[attribute.parameter + "_"]
        ).default
    try:
        return _arguments.attribute_value(op.type, attribute, value)
    except TypeError:
        raise ModelError(
            f"the model gives {op.type} no attribute {attribute.name} of type {attribute.type}"
        ) from None


class _BlockRewriter:
    """Puts the package's custom operators in the place of fluid's, as _programs.py adds them."""

    def __init__(self, block: Any, variables: dict[str, Any]) -> None:
        self._block = block
        self._variables = variables

    def rewrite(self) -> None:
        old = [pb.OpDesc.FromString(op.SerializeToString()) for op in self._block.ops]
        del self._block.ops[:]
        for op in old:
            self._block.ops.append(self._custom_op(op) if _is_ours(op.type) else op)

    def _new_variable(self, data_type: int = pb.VarType.FP32, size: int = 1) -> str:
        variable = self._block.vars.add(name=f"{__package__}.{len(self._variables)}")
        variable.type.type = DENSE_TENSOR
        tensor_of(variable).data_type = data_type
        tensor_of(variable).dims.append(size)
        self._variables[variable.name] = variable
        return str(variable.name)

    def _add_random(self) -> str:
        name = self._new_variable()
        op = self._block.ops.add(type="uniform_random")
        op.outputs.add(parameter="Out", arguments=[name])
        _set_attribute(op, "shape", "int64_t[]", [1])
        _set_attribute(op, "dtype", "int", pb.VarType.FP32)
        _set_attribute(op, "min", "float", 0.0)
        _set_attribute(op, "max", "float", 1.0)
        _set_attribute(op, "seed", "int", 1)
        return name

    def _described(self, name: str) -> tuple[Any, list[int]]:
        tensor = tensor_of(self._variables[name])
        dtype = paddle.pir.core.vartype_to_datatype[core.VarDesc.VarType(tensor.data_type)]
        return dtype, list(tensor.dims) or [-1]

    def _entries(self, op: Any, used: Any, slots: list[Slot]) -> list[list[str]]:
        given = slots_of(used)
        if unknown := given.keys() - {slot.name for slot in slots}:
            raise ModelError(
                f"the model gives {op.type} the slot {min(unknown)}, which its source lacks; "
                "port the source that the model was made with"
            )
        for name in (name for names in given.values() for name in names):
            if self._variables[name].type.type != DENSE_TENSOR:
                raise ModelError(f"{name}, a variable of {op.type}, is no dense tensor")
        return [given.get(slot.name, []) for slot in slots]

    def _declare_true_types(
        self, outputs: list[str], op: str, usage: list[int], values: list[Any]
    ) -> None:
        """fluid chose kernels by the tensors, so a model may declare a wrong type, as it does for
        isfinite. Paddle 3 goes by what is declared."""
        try:
            numbers = native.describe(op, usage, *values)
        except Exception:
            # Its checks may need sizes that only a run knows.
            return
        for name, (dtype, _) in zip(outputs, _programs.read_tensor_numbers(numbers), strict=True):
            if dtype.value in _FLUID_TYPES:
                tensor_of(self._variables[name]).data_type = _FLUID_TYPES[dtype.value]

    def _custom_op(self, op: Any) -> Any:
        slots, attributes, results = signature(op.type)
        inputs = self._entries(op, op.inputs, slots)
        outputs = self._entries(op, op.outputs, results)
        for slot, names in zip(results, outputs, strict=True):
            # The model is older than this output.
            if not names and not slot.is_optional and not slot.is_list:
                names.append(self._new_variable(size=-1))
        entries = [name for names in outputs for name in names]
        usage = _programs.usage_of(
            ([self._described(name) for name in names] for names in inputs), map(len, outputs)
        )
        values = [_attribute_of(op, each) for each in attributes]
        if OPERATORS[op.type].has_port:
            self._declare_true_types(entries, op.type, usage, values)
        for name in entries:
            usage += _programs.tensor_numbers(*self._described(name))
        name, parameters, entry_of_result, has_gradient = native.static_layout(op.type, usage)

        custom = pb.OpDesc(type=name)
        anchor = self._add_random()
        for slot, names in zip(slots, inputs, strict=True):
            parameter = slot.parameter + "@VECTOR" * slot.is_list
            custom.inputs.add(parameter=parameter, arguments=names or [anchor])
        for parameter in ["Placeholder"] * (not slots) + ["Anchor"]:
            custom.inputs.add(parameter=parameter, arguments=[anchor])
        for parameter, entry in zip(parameters, entry_of_result, strict=True):
            variable = entries[entry] if entry >= 0 else self._new_variable()
            custom.outputs.add(parameter=parameter, arguments=[variable])
        if has_gradient:
            notes = self._new_variable(pb.VarType.INT64, -1)
            custom.outputs.add(parameter="Notes", arguments=[notes])
        for each, value in zip(attributes, values, strict=True):
            _set_attribute(custom, each.parameter, each.type, _programs.custom_value(each, value))
        _set_attribute(custom, "Usage", "int64_t[]", usage)
        return custom


def _is_ours(op: str) -> bool:
    return op in OPERATORS and OPERATORS[op].has_function and op not in ("feed", "fetch")


def _replace_feeds(program: Any) -> None:
    """paddle.jit.load takes only `data` operators for inputs, in the order in which they stand."""
    block = program.global_block()
    feeds = [op for op in block.ops if op.name() == "pd_op.feed"]
    with paddle.pir_utils.IrGuard(), paddle.static.program_guard(program):
        for feed in sorted(feeds, key=lambda op: op.attrs()["col"]):
            old = feed.result(0)
            new = paddle.static.data(feed.attrs()["name"], old.shape, old.dtype)
            old.replace_all_uses_with(new)
            block.remove_op(feed)


def _write_parameters(model: SavedModel, program: Any, file: Path) -> None:
    """Paddle 3 stores them as fluid did: one after the other, in the order of their names."""
    names = {
        op.attrs()["parameter_name"]
        for op in program.global_block().ops
        if op.name() == "builtin.parameter"
    }
    with file.open("wb") as target:
        for name in sorted(names):
            source, start, end = model.parameters[name]
            with source.open("rb") as stream:
                stream.seek(start)
                target.write(stream.read(end - start))


def convert(model: str | os.PathLike[str], prefix: str | os.PathLike[str]) -> None:
    """Writes PREFIX.json and PREFIX.pdiparams, in which each operator that this package has is
    the package's. `model` is the program's file, or its folder. It is only read."""
    old = SavedModel(Path(model))
    program_file, parameters_file = Path(f"{prefix}.json"), Path(f"{prefix}.pdiparams")
    own_files = {old.file.with_suffix(".pdiparams"), *(each[0] for each in old.parameters.values())}
    if parameters_file.resolve() in {each.resolve() for each in own_files}:
        raise ModelError(f"{parameters_file} belongs to the original; choose another prefix")
    if lacking := sorted(op for op in old.lacking() if not _is_ours(op)):
        raise ModelError(f"neither Paddle nor {__package__} can run {', '.join(lacking)}")

    variables = {each.name: each for block in old.program.blocks for each in block.vars}
    for block in old.program.blocks:
        _BlockRewriter(block, variables).rewrite()
    program = translate(old.program)
    _replace_feeds(program)
    program_file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=program_file.parent) as folder:
        # Later releases know their format's version.
        version = {"pir_version": 1} if paddle.__version__.startswith("3.0.") else {}
        core.serialize_pir_program(program, f"{folder}/program.json", **version)
        _write_parameters(old, program, Path(folder, "parameters"))
        Path(folder, "parameters").replace(parameters_file)
        Path(folder, "program.json").replace(program_file)
