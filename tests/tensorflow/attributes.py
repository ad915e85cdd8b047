"""Arrays as MLIR text, and fixed arrays to test with."""

from __future__ import annotations

from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]

ELEMENT_TYPES = {"float32": "f32", "float64": "f64", "int32": "i32", "int64": "i64", "bool": "i1"}


def pattern(salt: int, *shape: int) -> Array:
    """Return fixed, irregular multiples of 1/8 in [-1, 1], which are exact in f32."""
    index = np.arange(int(np.prod(shape)), dtype=np.int64) + 3 * salt
    steps = (index * index * 7 + index * 13 + salt * 29) % 101 % 17 - 8
    return np.asarray((steps / 8).astype(np.float32).reshape(shape))


def int32(value: object) -> Array:
    """Return `value` as an i32 array."""
    return np.array(value, dtype=np.int32)


def tensor_type(value: Array) -> str:
    """Return the MLIR type of `value`."""
    dims = "".join(f"{dim}x" for dim in value.shape)
    return f"tensor<{dims}{ELEMENT_TYPES[value.dtype.name]}>"


def literal(value: Array) -> str:
    """Return nested MLIR element syntax, with as few digits as identify each number."""
    if value.ndim > 0:
        return "[" + ", ".join(literal(np.asarray(row)) for row in value) + "]"
    if value.dtype.kind != "f":
        return str(value).lower()
    if not np.isfinite(value):
        return f"0x{int(value.view(f'u{value.itemsize}')):X}"
    text = str(value[()])
    return text if "." in text else text.replace("e", ".0e")


def dense(value: Array) -> str:
    """Return `value` as an MLIR dense attribute."""
    return f"dense<{literal(value) if value.size else ''}> : {tensor_type(value)}"
