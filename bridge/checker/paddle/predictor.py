"""Runs a call as a saved model does in paddle.inference, with its default configuration."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import paddle
from paddle import inference

Tensors = dict[str, list[Any]]


def can_run(inputs: Tensors) -> bool:
    """The predictor's Python interface takes no other types, and no tensor without elements."""
    dtypes = (paddle.float32, paddle.float64, paddle.int32, paddle.int64, paddle.bool)
    tensors = [each for entries in inputs.values() for each in entries]
    return bool(tensors) and all(each.dtype in dtypes and each.size > 0 for each in tensors)


def may_underflow(tensor: Any) -> bool:
    """Whether a product of two of its numbers may be subnormal, which the predictor takes for 0."""
    if not tensor.is_floating_point():
        return False
    sizes = np.abs(tensor.numpy())
    return bool(((sizes > 0) & (sizes < np.sqrt(np.finfo(sizes.dtype).tiny))).any())


def takes_onednn_layout(tensor: Any) -> bool:
    """Whether a convolution that changes no bit of it would leave it in another order."""
    if tensor.dtype != paddle.float32 or tensor.ndim != 4 or tensor.get_tensor().lod():
        return False
    array = tensor.numpy()
    is_normal = np.isfinite(array) & (np.abs(array) >= np.finfo("float32").tiny)
    is_exact = is_normal | ((array == 0) & ~np.signbit(array))
    return bool(is_exact.all()) and array.shape[1] > 1 and array[0, 0].size > 1


def run(
    call: Callable[[Tensors], Tensors], inputs: Tensors, seed: Callable[[], None]
) -> dict[tuple[str, int], Any]:
    """Returns the outputs of `call` as arrays, by slot and entry, without those that are None."""
    feeds: dict[str, tuple[Any, Any, list[list[int]]]] = {}

    def feed(array: Any, lod: list[list[int]]) -> Any:
        name = f"input{len(feeds)}"
        feeds[name] = (paddle.static.data(name, array.shape, array.dtype), array, lod)
        return feeds[name][0]

    def variable(tensor: Any) -> Any:
        plain = feed(tensor.numpy(), tensor.get_tensor().lod())
        if not takes_onednn_layout(tensor):
            return plain
        identity = np.eye(tensor.shape[1], dtype="float32")[:, :, None, None]
        return paddle.nn.functional.conv2d(plain, feed(identity, []))

    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder) / "model")
        paddle.enable_static()
        try:
            with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
                given = {slot: list(map(variable, each)) for slot, each in inputs.items()}
                outputs = {
                    (slot, index): each
                    for slot, entries in call(given).items()
                    for index, each in enumerate(entries)
                    if each is not None
                }
                variables = [each[0] for each in feeds.values()]
                executor = paddle.static.Executor()
                paddle.static.save_inference_model(model, variables, [*outputs.values()], executor)
        finally:
            paddle.disable_static()
        config = inference.Config(folder, "model")
        config.disable_glog_info()
        predictor = inference.create_predictor(config)
    for name in predictor.get_input_names():
        _, array, lod = feeds[name]
        handle = predictor.get_input_handle(name)
        handle.copy_from_cpu(array)
        if lod:
            handle.set_lod(lod)
    seed()
    predictor.run()
    arrays = [predictor.get_output_handle(n).copy_to_cpu() for n in predictor.get_output_names()]
    return dict(zip(outputs, arrays, strict=True))
