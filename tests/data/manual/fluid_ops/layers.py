# The Python side of the example operator soft_clip, written the old way on purpose.
from paddle import fluid

fluid.load_op_library("soft_clip_op.so")


def soft_clip(x, limit=1.0):
    helper = fluid.layer_helper.LayerHelper("soft_clip")
    out = helper.create_variable_for_type_inference(x.dtype)
    helper.append_op("soft_clip", inputs={"X": x}, outputs={"Out": out}, attrs={"limit": limit})
    return out
