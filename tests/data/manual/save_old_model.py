"""Writes y = soft_clip(x @ weights, gain) into a folder, as fluid's save_inference_model did.

Paddle 3 cannot save such a model, so this builds the files from their formats.
"""

import struct
import sys
from pathlib import Path

import numpy as np
from paddle.base.proto import framework_pb2 as pb

PARAMETERS = {"weights": np.array([[1, 0], [0, -3]], "float32"), "gain": np.ones(2, "float32")}

program = pb.ProgramDesc()
block = program.blocks.add(idx=0, parent_idx=-1)
for name, kind in (("feed", pb.VarType.FEED_MINIBATCH), ("fetch", pb.VarType.FETCH_LIST)):
    block.vars.add(name=name, persistable=True).type.type = kind
for name in ("x", "hidden", "y", *PARAMETERS):
    kind = block.vars.add(name=name, persistable=name in PARAMETERS).type
    kind.type = pb.VarType.DENSE_TENSOR
    kind.dense_tensor.tensor.data_type = pb.VarType.FP32
    kind.dense_tensor.tensor.dims.extend(PARAMETERS[name].shape if name in PARAMETERS else (-1, 2))


def add(kind, inputs, output, **attributes):
    op = block.ops.add(type=kind)
    for slot, name in inputs.items():
        op.inputs.add(parameter=slot, arguments=[name])
    op.outputs.add(parameter="Out", arguments=[output])
    for name, value in attributes.items():
        if isinstance(value, int):
            op.attrs.add(name=name, type=pb.INT, i=value)
        else:
            op.attrs.add(name=name, type=pb.FLOAT, f=value)


add("feed", {"X": "feed"}, "x", col=0)
add("mul", {"X": "x", "Y": "weights"}, "hidden", x_num_col_dims=1, y_num_col_dims=1)
add("soft_clip", {"X": "hidden", "Gain": "gain"}, "y", limit=2.0)
add("fetch", {"X": "y"}, "fetch", col=0)

folder = Path(sys.argv[1])
folder.mkdir()
(folder / "__model__").write_bytes(program.SerializeToString())
for name, array in PARAMETERS.items():
    header = pb.VarType.TensorDesc(data_type=pb.VarType.FP32, dims=array.shape).SerializeToString()
    sizes = struct.pack("<IQIi", 0, 0, 0, len(header))
    (folder / name).write_bytes(sizes + header + array.tobytes())
