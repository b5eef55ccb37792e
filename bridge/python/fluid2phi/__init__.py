"""Tensors, the built-in operators, and ports of fluid operators on both paths.

>>> ops = fluid2phi.load("my_ops_phi")
>>> ops.run("my_op", inputs={"X": array}, attrs={"limit": 2.0}, path="phi")["Out"].numpy()
"""

from fluid2phi._core import (
    Program, Tensor, __version__, add, bitwise_and, bitwise_not, bitwise_or, bitwise_xor, cast, concat, current_mode,
    device_count, divide, dot, equal, exp, flatten, from_dlpack, full, greater_equal, greater_than, less_equal, less_than,
    logical_and, logical_not, logical_or, logical_xor, matmul, multiply, not_equal, reshape, scale, set_route, sign, subtract, sum, synchronize,
)
from fluid2phi.installation import get_cmake_dir, get_include, get_lib
from fluid2phi.operators import Operators, builtin
from fluid2phi.ports import BuildError, load
from fluid2phi.runtime import KernelRecord, emulate_devices, last_kernel, load_device_plugin, mode

__all__ = [
    "BuildError", "KernelRecord", "Operators", "Program", "Tensor", "__version__", "add", "bitwise_and", "bitwise_not", "bitwise_or",
    "bitwise_xor", "builtin", "cast", "concat", "current_mode", "device_count", "divide", "dot", "emulate_devices", "equal", "exp", "flatten",
    "from_dlpack", "full", "get_cmake_dir", "get_include", "get_lib", "greater_equal", "greater_than", "last_kernel", "less_equal",
    "less_than", "load", "load_device_plugin", "logical_and", "logical_not", "logical_or", "logical_xor", "matmul", "mode", "multiply",
    "not_equal", "reshape", "scale", "set_route", "sign", "subtract", "sum", "synchronize",
]
