"""Reads the cases that `fluid2phi verify --export` stores."""

from __future__ import annotations

import base64
from typing import Any

import numpy as np

VARIANTS = ("build_time", "in_place", "earlier")


def array_of(tensor: dict[str, Any]) -> Any:
    dtype = "uint16" if tensor["dtype"] == "bfloat16" else tensor["dtype"]
    return np.frombuffer(base64.b64decode(tensor.get("base64", "")), dtype).reshape(tensor["dims"])


def is_plain(case: dict[str, Any]) -> bool:
    """Whether it ran to the end on dense CPU tensors, into fresh outputs."""
    call = case["call"]
    tensors = [tensor for slot in call["inputs"].values() for tensor in slot]
    return (
        "outputs" in case["result"]
        and not any(key in call for key in (*VARIANTS, "held"))
        and not any("place" in tensor or "height" in tensor for tensor in tensors)
    )
