"""Stands in for Paddle's op_test.py. A check is recorded here, and judged later by the checker."""

from __future__ import annotations

import importlib
import random
import unittest
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray
from paddle_stand_in import CPUPlace, CUDAPlace, Missing, NeedsPaddle, Place
from recording import Json, Recording, named_entries

Decorated = TypeVar("Decorated")


def __getattr__(name: str) -> Any:
    return getattr(Missing("op_test", {}), name)


def skip_check_grad_ci(reason: str | None = None) -> Callable[[Decorated], Decorated]:
    return lambda decorated: decorated


def _set_use_system_allocator(value: bool | None = None) -> bool:
    """The checker gives every tensor memory of its own."""
    return True


def randomize_probability(batch_size: int, class_num: int, dtype: Any = "float32") -> NDArray[Any]:
    weights = np.random.uniform(0.1, 1.0, (batch_size, class_num)).astype(dtype)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def convert_float_to_uint16(float_list: Any, data_format: str = "NCHW") -> NDArray[np.uint16]:
    """bfloat16 is the upper half of a float32."""
    return (np.asarray(float_list, np.float32).view(np.uint32) >> 16).astype(np.uint16)


def convert_uint16_to_float(in_list: Any) -> NDArray[np.float32]:
    return (np.asarray(in_list).astype(np.uint32) << 16).view(np.float32)


class OpTestTool:
    skip_if = staticmethod(unittest.skipIf)

    @staticmethod
    def skip_if_not_cpu_bf16() -> Any:
        return unittest.skip("it is for oneDNN")


def is_held_to_float64(operator: str, exemptions: str) -> bool:
    """Paddle's OpTest is stricter on float64 where the tests come with a list of exemptions."""
    try:
        lists = importlib.import_module("white_list.op_threshold_white_list")
    except ModuleNotFoundError:
        return False
    return operator not in getattr(lists, exemptions, [operator])


def entries_named(names: Iterable[str] | str, slots: Json) -> list[Json]:
    """A name is that of a list's entry, or else of a slot."""
    places = {
        name: {"slot": slot, "index": index}
        for slot, value in slots.items()
        for index, (name, _) in enumerate(named_entries(slot, value))
    }
    return [
        places.get(name, {"slot": name, "index": 0})
        for name in ([names] if isinstance(names, str) else names)
    ]


class OpTest(unittest.TestCase):
    recording: ClassVar[Recording]

    op_type: str
    dtype: Any = None
    inputs: Json
    attrs: Json
    outputs: Json

    @classmethod
    def setUpClass(cls) -> None:
        # With Paddle's seeds, a test draws the inputs on which it passed there.
        np.random.seed(123)
        random.seed(124)
        cls.outputs = {}

    def check_output(self, atol: float = 1e-5, *more: Any, **options: Any) -> None:
        for place in self._get_places():
            self.check_output_with_place(place, atol, *more, **options)

    def check_output_with_place(
        self,
        place: Place,
        atol: float = 0,
        no_check_set: Iterable[str] | None = None,
        equal_nan: bool = False,
        *_more: Any,
        **_options: Any,
    ) -> None:
        if not self._runs_on(place):
            return
        if self._is_strict("NEED_FIX_FP64_CHECK_OUTPUT_THRESHOLD_OP_LIST"):
            atol = 0
        expected = [
            {"slot": slot, "index": index, "tensor": self.recording.tensor(self.op_type, each)}
            for slot, value in self.outputs.items()
            if slot not in (no_check_set or ())
            for index, (_, each) in enumerate(named_entries(slot, value))
        ]
        self._record(
            {"outputs": {"expected": expected, "atol": float(atol), "equal_nan": bool(equal_nan)}}
        )

    def check_grad(self, *arguments: Any, **options: Any) -> None:
        self._check_grad_helper()
        for place in self._get_places():
            self.check_grad_with_place(place, *arguments, **options)

    def check_grad_with_place(
        self,
        place: Place,
        inputs_to_check: Iterable[str],
        output_names: Iterable[str] | str,
        no_grad_set: Iterable[str] | None = None,
        numeric_grad_delta: float = 0.005,
        in_place: bool = False,
        max_relative_error: float = 0.005,
        user_defined_grads: Iterable[Any] | None = None,
        user_defined_grad_outputs: Any = None,
        *_more: Any,
        **_options: Any,
    ) -> None:
        if not self._runs_on(place):
            return
        is_strict = self._is_strict("NEED_FIX_FP64_CHECK_GRAD_THRESHOLD_OP_LIST")
        if isinstance(user_defined_grad_outputs, np.ndarray):
            user_defined_grad_outputs = [user_defined_grad_outputs]

        def tensors(values: Iterable[Any] | None) -> list[Json]:
            given = () if values is None else values
            return [self.recording.tensor(self.op_type, each) for each in given]

        gradients = {
            "inputs": entries_named(inputs_to_check, self.inputs),
            "outputs": entries_named(output_names, self.outputs),
            "unwanted": entries_named(no_grad_set or (), self.inputs),
            "step": 1e-5 if is_strict else float(numeric_grad_delta),
            "max_relative_error": 1e-7 if is_strict else float(max_relative_error),
            "is_strict": is_strict,
            "expected": tensors(user_defined_grads),
            "of_outputs": tensors(user_defined_grad_outputs),
        }
        self._record({"gradients": gradients})

    def check_output_customized(self, checker: object, custom_place: object = None) -> None:
        for place in self._get_places():
            self.check_output_with_place_customized(checker, place)

    def check_output_with_place_customized(self, checker: object, place: Place) -> None:
        if self._runs_on(place):
            self.calc_output(place)

    def calc_output(self, place: Place, *_more: Any, **_options: Any) -> NoReturn:
        if self._runs_on(place):
            self._record({})
        raise NeedsPaddle("the operator's outputs in Python")

    _calc_output = calc_output

    def infer_dtype_from_inputs_outputs(self, inputs: Json, outputs: Json) -> None:
        """The precision of a test is that of its most precise input."""
        found = {
            np.asarray(each[0] if isinstance(each, tuple) else each).dtype.name
            for slot, value in inputs.items()
            for _, each in named_entries(slot, value)
        }
        order = ("float64", "float32", "float16", "int64", "int32", "uint16")
        self.dtype = next((np.dtype(each) for each in order if each in found), self.dtype)

    def is_bfloat16_op(self) -> bool:
        return bool(self.dtype == np.uint16)

    def get_sequence_batch_size_1_input(self, lod: Any = None, shape: Any = None) -> Any:
        return np.random.uniform(0.1, 1, shape or [13, 23]).astype("float32"), lod or [[13]]

    def get_sequence_instance_size_0_input(self, lod: Any = None, shape: Any = None) -> Any:
        return self.get_sequence_batch_size_1_input(
            lod or [[0, 0, 4, 0, 3, 0, 0, 5, 0, 0]], shape or [12, 10]
        )

    @staticmethod
    def np_dtype_to_fluid_dtype(value: Any) -> Any:
        return value

    np_value_to_fluid_value = np_dtype_to_fluid_dtype

    def _check_grad_helper(self) -> None:
        self.infer_dtype_from_inputs_outputs(getattr(self, "inputs", {}), self.outputs)

    def _get_places(self) -> list[Place]:
        if self.recording.backend == "gpu":
            return [] if getattr(self, "_cpu_only", False) else [CUDAPlace()]
        return [] if self.dtype == np.float16 else [CPUPlace()]

    def _runs_on(self, place: Place) -> bool:
        self.recording.require_operator(self.op_type)
        if getattr(self, "attrs", {}).get("use_mkldnn"):
            self.skipTest("it is for oneDNN")
        return isinstance(place, Place) and place.backend == self.recording.backend

    def _is_strict(self, exemptions: str) -> bool:
        self._check_grad_helper()
        return bool(self.dtype == np.float64) and is_held_to_float64(self.op_type, exemptions)

    def _record(self, expects: Json) -> None:
        inputs, attrs = getattr(self, "inputs", {}), getattr(self, "attrs", {})
        self.recording.add(self.op_type, inputs, attrs, self.outputs, expects)
