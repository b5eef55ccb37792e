"""Writes a small model as fluid's save_inference_model did. It runs in a Python with Paddle."""

import struct
from pathlib import Path

import numpy as np
from paddle.base.proto import framework_pb2 as pb

PARAMETERS = {
    "weights": np.array([[1, -2], [0.5, 3]], "float32"),
    "bias": np.array([0.25, -1], "float32"),
}


def expected(x, gain=2.0):
    hidden = x @ PARAMETERS["weights"] + PARAMETERS["bias"]
    return (gain * hidden / (1 + abs(hidden))) ** 3


def stored(array):
    described = pb.VarType.TensorDesc(data_type=pb.VarType.FP32, dims=array.shape)
    header = described.SerializeToString()
    return struct.pack("<IQIi", 0, 0, 0, len(header)) + header + array.tobytes()


def write(folder, *, combined, last="cube", with_gain=True):
    """y = last(bend(x @ weights + bias)). Without `with_gain`, it is older than that attribute."""
    program = pb.ProgramDesc()
    block = program.blocks.add(idx=0, parent_idx=-1)
    for name, kind in (("feed", pb.VarType.FEED_MINIBATCH), ("fetch", pb.VarType.FETCH_LIST)):
        block.vars.add(name=name, persistable=True).type.type = kind
    for name in ("x", "product", "hidden", "bent", "flags", "y", *PARAMETERS):
        kind = block.vars.add(name=name, persistable=name in PARAMETERS).type
        kind.type = pb.VarType.DENSE_TENSOR
        kind.dense_tensor.tensor.data_type = pb.VarType.FP32
        kind.dense_tensor.tensor.dims.extend(
            PARAMETERS[name].shape if name in PARAMETERS else [-1, 2]
        )

    def add(kind, inputs, output, **attributes):
        op = block.ops.add(type=kind)
        for slot, name in zip("XY", inputs, strict=False):
            op.inputs.add(parameter=slot, arguments=[name])
        op.outputs.add(parameter="Out", arguments=[output])
        for name, value in attributes.items():
            fields = (
                {"type": pb.INT, "i": value}
                if isinstance(value, int)
                else {"type": pb.FLOAT, "f": value}
            )
            op.attrs.add(name=name, **fields)

    add("feed", ["feed"], "x", col=0)
    add("mul", ["x", "weights"], "product", x_num_col_dims=1, y_num_col_dims=1)
    add("elementwise_add", ["product", "bias"], "hidden", axis=1)
    add("bend", ["hidden"], "bent", gain=2.0, op_role=0)
    gain = {"gain": 1.0} if with_gain else {}
    if last == "isfinite":
        # As fluid's layer did, this declares its bool result as float32.
        add(last, ["bent"], "flags", **gain)
        add("cast", ["flags"], "y", in_dtype=pb.VarType.FP32, out_dtype=pb.VarType.FP32)
    else:
        add(last, ["bent"], "y", **gain)
    add("fetch", ["y"], "fetch", col=0)

    folder = Path(folder)
    folder.mkdir(parents=True)
    (folder / ("m.pdmodel" if combined else "__model__")).write_bytes(program.SerializeToString())
    if combined:
        (folder / "m.pdiparams").write_bytes(
            b"".join(stored(PARAMETERS[n]) for n in sorted(PARAMETERS))
        )
    else:
        for name, array in PARAMETERS.items():
            (folder / name).write_bytes(stored(array))
