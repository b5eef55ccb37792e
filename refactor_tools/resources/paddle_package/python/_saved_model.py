"""Reads an inference model that fluid saved, and tells which of its operators Paddle lacks.

`fluid2phi scan --model` runs it as a script, with the model and a file for the answer.
"""

import collections
import json
import math
import mmap
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import paddle
from google.protobuf.message import DecodeError
from paddle.base import core
from paddle.base.proto import framework_pb2 as pb

DENSE_TENSOR = 7
_FEED_AND_FETCH_LISTS = (9, 10)
_RAW = 17
# By fluid's number of the data type.
_ELEMENT_SIZES = {0: 1, 1: 2, 2: 4, 3: 8, 4: 2, 5: 4, 6: 8, 20: 1, 21: 1, 22: 2, 23: 8, 24: 16}


class ModelError(ValueError):
    """The files are no whole inference model of fluid's, or it cannot be converted."""


def tensor_of(variable: Any) -> Any:
    """The TensorDesc of a dense variable."""
    return variable.type.dense_tensor.tensor


def slots_of(listed: Any) -> dict[str, list[str]]:
    """An operator's inputs or outputs, without those that name no variable."""
    slots = {each.parameter: [n for n in each.arguments if n != "@EMPTY@"] for each in listed}
    return {slot: names for slot, names in slots.items() if names}


def _find_program(path: Path) -> Path:
    if path.is_file():
        return path
    if (prefixed := Path(f"{path}.pdmodel")).is_file():
        return prefixed
    if not path.is_dir():
        raise ModelError(f"{path}: no such file or folder")
    found = [each for each in (path / "__model__", path / "model") if each.is_file()]
    found += sorted(each for each in path.iterdir() if each.suffix == ".pdmodel")
    if len(found) != 1:
        names = ", ".join(each.name for each in found) or "neither __model__ nor a .pdmodel"
        raise ModelError(f"{path} holds {names}; name the model's file")
    return found[0]


def _read_program(file: Path) -> Any:
    data = file.read_bytes()
    if data.startswith(b"{"):
        raise ModelError(f"{file} is JSON, as Paddle 3 saves models, and no model of fluid's")
    program = pb.ProgramDesc()
    try:
        program.ParseFromString(data)
    except DecodeError:
        raise ModelError(f"{file} is damaged or truncated, or is no model of fluid's") from None
    if not program.blocks or not program.IsInitialized():
        raise ModelError(f"{file} is empty, damaged or truncated: it holds no whole program")
    if not any(op.type == "fetch" for op in program.blocks[0].ops):
        raise ModelError(f"{file} fetches nothing; save it with save_inference_model")
    declared = {each.name for block in program.blocks for each in block.vars}
    for op in (op for block in program.blocks for op in block.ops):
        for names in (*slots_of(op.inputs).values(), *slots_of(op.outputs).values()):
            if unknown := set(names) - declared:
                raise ModelError(
                    f"{file} is damaged: {op.type} uses {min(unknown)}, which it lacks"
                )
    return program


def _end_of_tensor(data: Any, start: int, variable: Any, file: Path) -> int:
    """A tensor is stored as a version, its LoD, another version, a TensorDesc and its elements."""
    where = f"{file} is damaged or truncated at parameter {variable.name}"
    position = start

    def read(code: str) -> int:
        nonlocal position
        value: int = struct.unpack_from("<" + code, data, position)[0]
        position += struct.calcsize(code)
        return value

    stored = pb.VarType.TensorDesc()
    try:
        versions = [read("I")]
        for _ in range(read("Q")):
            size = read("Q")
            position += size
        versions.append(read("I"))
        size = read("I")
        stored.ParseFromString(data[position : position + size])
    except (struct.error, OverflowError, DecodeError):
        raise ModelError(where) from None
    if any(versions) or not stored.IsInitialized() or stored.data_type not in _ELEMENT_SIZES:
        raise ModelError(where)
    declared = tensor_of(variable)
    count = math.prod(stored.dims)
    is_known = len(declared.dims) > 0 and min(declared.dims) > 0
    if count < 0 or (is_known and count != math.prod(declared.dims)):
        raise ModelError(
            f"{file} does not fit the model: parameter {variable.name} has the shape "
            f"{list(stored.dims)}, and not {list(declared.dims)}"
        )
    end = position + size + count * _ELEMENT_SIZES[stored.data_type]
    if end > len(data):
        raise ModelError(where)
    return end


def _tensors_in(file: Path, variables: list[Any]) -> Iterator[tuple[str, tuple[Path, int, int]]]:
    if file.stat().st_size == 0:
        raise ModelError(f"{file} is empty, and should hold parameter {variables[0].name}")
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, prot=mmap.PROT_READ) as data:
        start = 0
        for variable in variables:
            end = _end_of_tensor(data, start, variable, file)
            yield variable.name, (file, start, end)
            start = end
        if start != len(data):
            raise ModelError(f"{file} does not fit the model: it holds more than its parameters")


def _find_parameters(model: Path, program: Any) -> dict[str, tuple[Path, int, int]]:
    stored = {
        each.name: each
        for block in program.blocks
        for each in block.vars
        if each.persistable and each.type.type not in (*_FEED_AND_FETCH_LISTS, _RAW)
    }
    variables = [stored[name] for name in sorted(stored)]
    for each in variables:
        if each.type.type != DENSE_TENSOR:
            raise ModelError(f"parameter {each.name} of {model} is no dense tensor")
    if not variables:
        return {}
    folder = model.parent
    names = (f"{model.stem}.pdiparams", "__params__", "params", "__variables__")
    combined = [folder / name for name in names if (folder / name).is_file()]
    missing = [each.name for each in variables if not (folder / each.name).is_file()]
    if not missing and (model.suffix != ".pdmodel" or not combined):
        return dict(pair for each in variables for pair in _tensors_in(folder / each.name, [each]))
    others = [each for each in folder.iterdir() if each.is_file() and each != model]
    if not combined and len(missing) == len(variables) and len(others) == 1:
        combined = others
    if not combined:
        raise ModelError(
            f"{folder} lacks parameter {missing[0]}: it has no file of that name, and none of "
            + ", ".join(names)
        )
    return dict(_tensors_in(combined[0], variables))


class SavedModel:
    """`path` is the program's file, its folder, or what comes before .pdmodel."""

    def __init__(self, path: str | Path) -> None:
        try:
            self.file = _find_program(Path(path))
            self.program = _read_program(self.file)
            # By name: the file, and where the tensor starts and ends in it.
            self.parameters = _find_parameters(self.file, self.program)
        except OSError as error:
            raise ModelError(f"cannot read {error.filename}: {error.strerror}") from None

    def operators(self) -> list[Any]:
        return [op for block in self.program.blocks for op in block.ops]

    def lacking(self) -> dict[str, str]:
        """By operator, why this Paddle cannot run it."""
        protos = paddle.base.framework.OpProtoHolder.instance().op_proto_map
        known = set(core.get_all_op_names())
        variables = {each.name: each for block in self.program.blocks for each in block.vars}
        reasons: dict[str, str] = {}
        for op in self.operators():
            if op.type in reasons or op.type in ("feed", "fetch"):
                continue
            if op.type not in known:
                reasons[op.type] = "has no such operator"
            elif op.type in protos and (slot := _unknown_slot(op, protos[op.type])):
                reasons[op.type] = f"has another operator of that name, without {slot}"
            elif not _is_translated(op, variables):
                reasons[op.type] = "knows it only in programs of the old format"
        return reasons


def _unknown_slot(op: Any, proto: Any) -> str:
    for used, declared in ((op.inputs, proto.inputs), (op.outputs, proto.outputs)):
        if unknown := slots_of(used).keys() - {each.name for each in declared}:
            return min(unknown)
    return ""


def translate(program: Any) -> Any:
    """From a ProgramDesc to a program of Paddle 3."""
    description = core.ProgramDesc(program.SerializeToString())
    with paddle.pir_utils.IrGuard():
        return paddle.pir.translate_to_pir(description)


def _is_translated(op: Any, variables: dict[str, Any]) -> bool:
    """Tries it in a program of its own. Control flow cannot be tried so, and is Paddle's own."""
    names = {name for slot in (*op.inputs, *op.outputs) for name in slot.arguments} - {"@EMPTY@"}
    if any(variables[name].type.type != DENSE_TENSOR for name in names) or any(
        each.HasField("block_idx") for each in op.attrs
    ):
        return True
    alone = pb.ProgramDesc()
    block = alone.blocks.add(idx=0, parent_idx=-1)
    inputs = {name for slot in op.inputs for name in slot.arguments}
    for name in sorted(names):
        block.vars.append(variables[name])
        block.vars[-1].persistable = name in inputs
    block.ops.append(op)
    try:
        translate(alone)
    except Exception:
        return False
    return True


def main() -> None:
    answer: dict[str, Any]
    try:
        model = SavedModel(sys.argv[1])
        counts = collections.Counter(op.type for op in model.operators())
        answer = {"uses": counts, "lacking": model.lacking()}
    except ModelError as error:
        answer = {"error": str(error).encode(errors="replace").decode()}
    Path(sys.argv[2]).write_text(json.dumps(answer))


if __name__ == "__main__":
    main()
