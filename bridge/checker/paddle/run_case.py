"""Runs one case through a package's Python function, as a user's program would."""

import base64
import ctypes
import functools
import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import paddle
import predictor

Json = dict[str, Any]
Tensors = dict[str, list[Any]]
GRADIENT = "@GRAD"
REPEATS = 3
# A predictor takes a hundred times as long as a call.
PREDICTED_CASES = 8


class CannotExpressError(Exception):
    """No call of the function is this case."""


def to_tensor(data: Json) -> Any:
    dtype = "uint16" if data["dtype"] == "bfloat16" else data["dtype"]
    values = np.frombuffer(base64.b64decode(data.get("base64", "")), dtype).reshape(data["dims"])
    tensor = paddle.to_tensor(values)
    if data["lod"]:
        try:
            tensor.get_tensor().set_lod(data["lod"])
        except (ValueError, RuntimeError):
            raise CannotExpressError from None
    return tensor


def to_variable(data: Json, name: str) -> Any:
    unknown = data.get("unknown_axes", [])
    shape = [-1 if axis in unknown else size for axis, size in enumerate(data["dims"])]
    return paddle.static.data(name, shape, data["dtype"])


def describe(tensor: Any) -> Json:
    if tensor is None:
        return {"dims": [], "dtype": "", "layout": "NCHW", "lod": []}
    data = {"dims": tensor.shape, "dtype": tensor.dtype.name.lower(), "layout": "NCHW", "lod": []}
    if isinstance(tensor, paddle.Tensor):
        data["lod"] = tensor.get_tensor().lod()
        data["base64"] = base64.b64encode(tensor.numpy().tobytes()).decode()
    return data


def summary(error: Exception) -> str:
    return " ".join(str(error).split())[-400:]


def attribute_value(attribute: Json) -> Any:
    value = attribute["value"]
    if attribute["type"].startswith(("float", "double")):
        # Infinity and NaN are stored as text.
        return [float(each) for each in value] if isinstance(value, list) else float(value)
    return value


def describe_all(tensors: Tensors) -> Json:
    return {slot: list(map(describe, entries)) for slot, entries in tensors.items()}


@functools.cache
def without_default(function: Callable[..., Any], marker: object) -> set[str]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name for each in parameters if each.default in (each.empty, marker)}


def is_changed_by_autograd(call: Json, outputs: Json, seeds: Json, leaves: Json) -> bool:
    """As in fluid, autograd gives zeros for an absent gradient, and makes the gradient of a real
    input real. The original's run does the second only for a first gradient. Nor does autograd
    give a gradient a type that its forward operator lacks."""
    if any(outputs[name].dtype != seed.dtype for name, seed in seeds.items()):
        return True
    taken = (name for slot in call["inputs"] for name in call["variables"][slot])
    if any(outputs.get(name) is not None and name not in seeds for name in taken):
        return True
    is_second = any(GRADIENT in slot for slot in call["forward"][0]["inputs"])
    return is_second and len({each.is_complex() for each in (seeds | leaves).values()}) > 1


class Runner:
    def __init__(self, package: ModuleType, device: str) -> None:
        paddle.set_device(device)
        self._package = package
        self._on_gpu = device == "gpu"
        self._was_random = False
        # By whether an input comes in oneDNN's layout.
        self._predictions_left = dict.fromkeys((False, True), PREDICTED_CASES)

    def answer(self, function: Json, call: Json) -> Json:
        for earlier in call.get("earlier", []):
            self.answer(function, earlier)
        try:
            if call.get("build_time"):
                return self._infer(function, call)
            if "forward" in call:
                return self._differentiate(function, call)
            inputs = self._inputs(call, lambda data, _: to_tensor(data))
            outputs = self._call(function, call, inputs)
            answer = {"outputs": describe_all(outputs), "inputs": describe_all(inputs)}
            return answer | self._in_predictor(function, call, outputs)
        except CannotExpressError:
            return {"skipped": True}
        except Exception as error:
            return {"rejected": summary(error)}

    def _seed(self, seed: int) -> None:
        if self._on_gpu:
            paddle.seed(seed)
        self._package._call.LIBRARY.SeedAsFluid(ctypes.c_uint64(seed))

    @staticmethod
    def _inputs(call: Json, make: Callable[[Json, str], Any]) -> Tensors:
        return {
            slot: [make(data, f"in.{slot}.{index}") for index, data in enumerate(tensors)]
            for slot, tensors in call["inputs"].items()
        }

    def _call_by_slots(self, call: Json, inputs: Tensors) -> Tensors:
        """For a gradient operator, which has no function."""
        attributes = [(n, each["type"], attribute_value(each)) for n, each in call["attrs"].items()]
        wanted = {slot: each for slot, each in call["outputs"].items() if any(each)}
        self._seed(call["seed"])
        results = iter(
            self._package._library.native.call_by_slots(
                call["op"], list(inputs.items()), attributes, list(wanted.items())
            )
        )
        return {slot: [next(results) for _ in entries] for slot, entries in wanted.items()}

    def _call(self, function: Json, call: Json, inputs: Tensors, /, **arguments: Any) -> Tensors:
        """Attributes that the case leaves out are left to the function's defaults."""
        if function.get("by_slots"):
            return self._call_by_slots(call, inputs)
        for slot, tensors in inputs.items():
            if tensors and slot not in function["inputs"]:
                raise CannotExpressError
            if tensors:
                arguments[function["inputs"][slot]] = tensors if len(tensors) > 1 else tensors[0]
        for name, attribute in call["attrs"].items():
            if name in function["attributes"]:
                arguments[function["attributes"][name]] = attribute_value(attribute)
        for output in function["outputs"]:
            wanted = call["outputs"].get(output["slot"], [])
            if output.get("list") and all(wanted):
                arguments[output["switch"]] = len(wanted)
            elif len(wanted) > 1 or output.get("list") or not (any(wanted) or output["switch"]):
                raise CannotExpressError
            elif not any(wanted):
                arguments[output["switch"]] = False
        run = getattr(self._package, function["function"])
        # The OpMaker may have a default that is no constant.
        required = without_default(run, self._package._call.REQUIRED)
        if any(
            name in required and name not in arguments for name in function["attributes"].values()
        ):
            raise CannotExpressError
        self._seed(call["seed"])
        results = run(**arguments)
        outputs = function["outputs"]
        return {
            output["slot"]: result if output.get("list") else [result]
            for output, result in zip(
                outputs, results if len(outputs) > 1 else [results], strict=False
            )
        }

    def _infer(self, function: Json, call: Json) -> Json:
        if function.get("by_slots") or not function["outputs"]:
            raise CannotExpressError
        paddle.enable_static()
        try:
            with paddle.static.program_guard(paddle.static.Program()):
                outputs = self._call(function, call, self._inputs(call, to_variable))
                return {"inferred": describe_all(outputs)}
        finally:
            paddle.disable_static()

    def _types(self, function: Json, call: Json, eager: Tensors) -> Json:
        """The keyword with which a program is told the types of a hosted operator's outputs."""
        if not function.get("dtypes"):
            return {}
        _, _, outputs = self._package._library.signature(call["op"])
        return {
            function["dtypes"]: {
                slot.parameter: each.dtype
                for slot in outputs
                for each in eager[slot.name]
                if each is not None
            }
        }

    def _in_predictor(self, function: Json, call: Json, eager: Tensors) -> Json:
        """What takes the place of the eager answer. Nothing if the two agree."""
        if self._on_gpu or function.get("by_slots"):
            return {}
        # Saving a model sets `is_test`, as it did in fluid, so other cases would change.
        is_test = call["attrs"].get("is_test")
        if "is_test" in function["attributes"] and not (is_test and attribute_value(is_test)):
            return {}
        inputs = self._inputs(call, lambda data, _: to_tensor(data))
        if not predictor.can_run(inputs) or not predictor.can_run(
            {slot: [each for each in made if each is not None] for slot, made in eager.items()}
        ):
            return {}
        tensors = [each for entries in inputs.values() for each in entries]
        reorders = any(map(predictor.takes_onednn_layout, tensors))
        if self._predictions_left[reorders] == 0 or any(map(predictor.may_underflow, tensors)):
            return {}
        # InferShape may reject at build time what it accepts in a run.
        try:
            self._infer(function, call)
        except ValueError:
            return {}
        try:
            arrays = predictor.run(
                functools.partial(self._call, function, call, **self._types(function, call, eager)),
                inputs,
                functools.partial(self._seed, call["seed"]),
            )
        except Exception as error:
            return {"rejected": summary(error), "in_predictor": True}
        outputs = describe_all(eager)
        differs = False
        for (slot, index), array in arrays.items():
            values = {"dims": list(array.shape), "base64": base64.b64encode(array).decode()}
            differs |= any(outputs[slot][index][key] != value for key, value in values.items())
            outputs[slot][index] |= values
        # While they differ, the checker may be shrinking the case.
        if differs:
            return {"outputs": outputs, "in_predictor": True}
        self._predictions_left[reorders] -= 1
        return {}

    def _is_random(self, function: Json, call: Json, outputs: Tensors) -> bool:
        """Whatever the seed. Autograd then saves other outputs than the original's gradient got."""
        if self._was_random:
            return True
        first = describe_all(outputs)
        for _ in range(REPEATS):
            again = self._call(function, call, self._inputs(call, lambda data, _: to_tensor(data)))
            self._was_random |= describe_all(again) != first
        return self._was_random

    def _differentiate(self, function: Json, call: Json) -> Json:
        """Runs the forward case, and has autograd reach the gradient."""
        (forward,) = call["forward"]
        names = call["variables"]
        wanted = {name for slot in call["outputs"] for name in names[slot]}
        leaves = {}

        def make(data: Json, name: str) -> Any:
            tensor = to_tensor(data)
            if name + GRADIENT in wanted:
                tensor.stop_gradient = False
                leaves[name + GRADIENT] = tensor
            return tensor

        forward_inputs = self._inputs(forward, make)
        outputs = self._call(function, forward, forward_inputs)
        # A GPU's atomics differ from run to run, within the tolerance.
        if not self._on_gpu and self._is_random(function, forward, outputs):
            raise CannotExpressError
        by_gradient = {
            f"out.{slot}.{index}{GRADIENT}": each
            for slot, entries in outputs.items()
            for index, each in enumerate(entries)
        }
        seeds = {
            name: to_tensor(data)
            for slot, tensors in call["inputs"].items()
            for name, data in zip(names[slot], tensors, strict=False)
            if by_gradient.get(name) is not None
        }
        if not seeds or not leaves:
            raise CannotExpressError
        if is_changed_by_autograd(call, by_gradient, seeds, leaves):
            inputs = self._inputs(call, lambda data, _: to_tensor(data))
            return {"outputs": describe_all(self._call_by_slots(call, inputs))}
        results = {"outputs": describe_all(outputs), "inputs": describe_all(forward_inputs)}
        self._seed(call["seed"])
        gradients = paddle.grad(
            [by_gradient[name] for name in seeds],
            list(leaves.values()),
            list(seeds.values()),
            allow_unused=True,
        )
        found = dict(zip(leaves, gradients, strict=True))
        return {
            "outputs": {
                slot: [describe(found.get(name)) for name in names[slot]]
                for slot in call["outputs"]
            },
            "forward": results,
        }
