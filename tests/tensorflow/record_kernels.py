"""Record in `kernels.txt` what TensorFlow's kernels give, for the tests to hold Weft's to.

Usage: python record_kernels.py   (needs tensorflow-cpu; last run with 2.22.1)

Each line is `Op {attributes} | operand | ... => result | ...`, or ends in `=> error`.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from attributes import Array, dense, int32, pattern

Operand = Array | list[Array]
Case = tuple[str, list[Operand], dict[str, Any]]

# The attributes that Weft must work out from the types of an op's results.
DERIVED = {"DstT", "out_type", "output_type", "num", "num_split"}
NUMBERS: tuple[type, ...] = (np.float32, np.float64, np.int32, np.int64)
SMALLEST, LARGEST = -(2**31), 2**31 - 1
SPECIAL = np.array([np.nan, np.inf, -np.inf, 0, -100, 100, 0.5, 2.5, -1.5], dtype=np.float32)


def case(op: str, *operands: Operand, **attributes: object) -> Case:
    """Return one application of `op`."""
    return op, list(operands), attributes


def numbers(dtype: type, salt: int, *shape: int) -> Array:
    """Return small numbers of either sign, or flags."""
    values = pattern(salt, *shape)
    if dtype is np.bool_:
        return np.asarray(values > 0)
    return np.asarray(values * (8 if np.issubdtype(dtype, np.integer) else 4), dtype=dtype)


def counting(*shape: int) -> Array:
    """Return 0, 1, 2, ..., which shows where each element goes."""
    return np.arange(int(np.prod(shape)), dtype=np.int32).reshape(shape)


def int64(value: object) -> Array:
    """Return `value` as an i64 array."""
    return np.array(value, dtype=np.int64)


def float32(value: object) -> Array:
    """Return `value` as an f32 array."""
    return np.array(value, dtype=np.float32)


def unary() -> Iterator[Case]:
    """Yield the ops of one operand."""
    general = "Neg Abs Sign Square Relu Relu6 Round"
    floating = """Reciprocal Sqrt Rsqrt Exp Expm1 Log Log1p Sin Cos Tanh Erf Erfc Sigmoid Softplus Elu
        Selu Floor Ceil IsNan IsInf IsFinite LeakyRelu"""
    for op in (general + " " + floating).split():
        yield case(op, SPECIAL)
        for dtype in NUMBERS if op in general.split() else NUMBERS[1:2]:
            yield case(op, numbers(dtype, 1, 5))
    for op in ["Identity", "StopGradient", "Snapshot", "PreventGradient", "ZerosLike", "OnesLike", "Rank"]:
        yield from (case(op, numbers(dtype, 2, 1, 2)) for dtype in (np.float64, np.bool_))
    yield case("Relu", pattern(1, 0, 2))
    yield case("Abs", int32([SMALLEST]))
    yield case("LeakyRelu", pattern(1, 4), alpha=0.5)
    yield case("LogicalNot", numbers(np.bool_, 1, 4))
    yield case("IdentityN", [int32(1), pattern(1, 2), int64([3]), int32(4)])
    for value in (int32(0), float32(0.5), int32([0]), int32([]), np.array(True)):
        yield case("ToBool", value)
    for source in (*NUMBERS, np.bool_):
        for target in (*NUMBERS, np.bool_):
            yield case("Cast", numbers(source, 3, 4), DstT=target)
    yield case("Cast", int64([2**32 + 5, -(2**31) - 1]), DstT=np.int32)
    yield case("Cast", np.array([0.1, -0.1]), DstT=np.float32, Truncate=True)


def binary() -> Iterator[Case]:
    """Yield the ops that broadcast."""
    ops = """Add AddV2 Sub Mul Maximum Minimum SquaredDifference Div FloorDiv FloorMod Pow Less
        LessEqual Greater GreaterEqual Equal NotEqual"""
    for op in ops.split():
        for dtype in NUMBERS:
            right: Array = np.array([3, 2] if op == "Pow" else [3, -2], dtype=dtype)
            yield case(op, numbers(dtype, 4, 3, 2), right)
    for op in ["Maximum", "Minimum", "RealDiv", "DivNoNan", "Equal", "Less"]:
        yield case(op, SPECIAL[:4, None], SPECIAL[None, [0, 3, 6]])
    shapes = [(), (1,), (3,), (2, 1), (2, 3), (1, 1, 3), (2, 1, 1), (0, 3), (0,), (2,)]
    for left in shapes:
        yield from (case("Sub", counting(*left) * 10, counting(*right)) for right in shapes)
    yield case("Less", counting(2, 1, 2), counting(3, 1))
    yield case("RealDiv", numbers(np.float64, 1, 3), np.array(3.0))
    for op in ("Div", "FloorDiv", "FloorMod"):
        yield case(op, int32([1, 2]), int32([1, 0]))
    yield case("Pow", int32([2]), int32([-1]))
    yield from (case(op, int32([LARGEST, SMALLEST]), int32(2)) for op in ("AddV2", "Sub", "Mul"))
    flags = numbers(np.bool_, 5, 2, 3)
    yield from (case(op, flags, flags[0]) for op in ("LogicalAnd", "LogicalOr", "Equal"))
    for op in ("Equal", "NotEqual"):
        yield case(op, counting(2), counting(3), incompatible_shape_error=False)
    yield from (case("AddN", [pattern(salt, 2) for salt in range(count)]) for count in (1, 2, 5))
    yield case("AddN", [counting(2), counting(1)])
    for shape, bias in (((2, 3), 3), ((2, 1, 2), 2), ((2, 3), 2), ((3,), 3), ((0, 2), 2)):
        yield case("BiasAdd", pattern(1, *shape), pattern(2, bias))
    yield case("BiasAdd", pattern(1, 1, 2, 2, 3), pattern(2, 2), data_format="NCHW")
    yield case("ClipByValue", pattern(1, 6), float32(-0.25), float32(0.5))
    for condition in (flags, flags[0], flags[:, 0], flags[:, :1], np.array(False)):
        yield case("Select", condition, counting(2, 3), -counting(2, 3))
        yield case("SelectV2", condition, counting(3), int32(-1))


def lines() -> Iterator[Case]:
    """Yield the ops that work along axes, and matrix products."""
    axes: list[object] = [0, -1, [1], [0, 2], [-1, 0, 1], [], 3, -4, [1, -2]]
    for along in axes:
        yield case("Sum", counting(2, 3, 2), int32(along))
        yield case("Max", counting(2, 3, 2), int64(along), keep_dims=True)
    for op in ("Sum", "Mean", "Prod", "Max", "Min", "ArgMax", "ArgMin", "Cumsum"):
        yield from (case(op, numbers(dtype, 6, 3, 2), int32(0)) for dtype in NUMBERS)
        for dtype in NUMBERS[::2]:
            yield from (case(op, numbers(dtype, 1, 2, 0), int32(along)) for along in (0, 1))
    yield from (case(op, SPECIAL.reshape(3, 3), int32(1)) for op in ("Max", "Min", "Mean"))
    yield case("Mean", int32([LARGEST, LARGEST]), int32(0))
    yield case("Sum", float32(3), int32([]))
    yield case("ArgMax", int32([[1, 3, 3], [2, 2, 0]]), int32(-1), output_type=np.int32)
    yield from (case(op, numbers(np.bool_, 2, 3, 2), int32(1)) for op in ("All", "Any"))
    for exclusive, reverse in ((True, False), (False, True), (True, True)):
        yield case("Cumsum", counting(2, 3, 2), int32(-2), exclusive=exclusive, reverse=reverse)
    for op in ("Softmax", "LogSoftmax"):
        for value in (pattern(1, 2, 1, 3), np.array([1000.0, 999]), pattern(1, 2, 0), float32(1)):
            yield case(op, value)
    for dtype in NUMBERS:
        yield case("MatMul", numbers(dtype, 1, 2, 3), numbers(dtype, 2, 3, 2))
    for a, b in ((True, False), (False, True), (True, True)):
        yield case("MatMul", counting(2, 2), counting(2, 2) + 3, transpose_a=a, transpose_b=b)
    yield case("MatMul", pattern(1, 9, 8), pattern(2, 8, 9), transpose_a=True, transpose_b=True)
    products = [((2, 0), (0, 3)), ((0, 2), (2, 3)), ((2, 3), (2, 3)), ((3,), (3, 1))]
    yield from (case("MatMul", pattern(1, *a), pattern(2, *b)) for a, b in products)
    batches = [((2, 1, 2), (2, 3)), ((2, 1, 1, 2), (3, 2, 1)), ((1, 1), (2, 1, 2))]
    for left, right in (*batches, ((2, 1, 1), (3, 1, 1)), ((0, 1, 2), (1, 2, 2))):
        yield case("BatchMatMulV2", counting(*left), counting(*right))
    yield case("BatchMatMulV2", pattern(1, 2, 3, 2), pattern(2, 2, 1, 3), adj_x=True, adj_y=True)


def shapes() -> Iterator[Case]:
    """Yield the ops that change or make shapes."""
    block = counting(2, 1, 3)
    for op in ("Shape", "Size"):
        yield from (case(op, x, out_type=t) for x in (block, int32(1)) for t in NUMBERS[2:])
    for sizes in ([3, 2], [-1], [2, -1, 1], [4, -1], [-1, -1], [5], [-2, -3], [0, -1]):
        yield case("Reshape", block, int32(sizes))
    for sizes in ([-1, 2], [0, -1], [3, 0], [1]):
        yield case("Reshape", counting(0, 4), int64(sizes))
    yield case("Reshape", counting(1, 1), int32([]))
    yield from (case("ExpandDims", block, int32(along)) for along in (0, 3, -1, -4, 4, -5))
    for dims in ([], [0], [-1, 2], [1], [4]):
        yield case("Squeeze", counting(1, 2, 1, 1), squeeze_dims=dims)
    for order in ([2, 0, 1], [0, 1, 2], [1, 0, 2], [0, 0, 1], [0, 1], [0, 1, 3], [-1, 0, 1]):
        yield case("Transpose", counting(2, 2, 3), int32(order))
    yield case("Transpose", numbers(np.bool_, 1, 2, 3), int64([1, 0]))
    yield case("Transpose", pattern(1, 0, 2), int32([1, 0]))
    yield case("Transpose", float32(2), int32([]))
    for sizes in ([2, 2, 3], [1, 2, 1, 3], [2, 0, 3], [3, 1, 3], [3]):
        yield case("BroadcastTo", block, int32(sizes))
    yield from (case("Tile", counting(2, 2), int32(n)) for n in ([2, 3], [1, 0], [2], [1, -1]))
    yield from (case("ReverseV2", block, int32(along)) for along in ([0], [-1, 0], [], [2, -1]))
    for margins in ([[1, 0], [2, 1]], [[0, 0], [0, 0]], [[0, -1], [0, 0]], [[1, 1]]):
        yield case("Pad", counting(2, 2) + 1, int32(margins))
    yield from (case("Fill", int32(sizes), np.array(True)) for sizes in ([2, 1], [], [0], [-1]))
    for bounds in ((0, 5, 2), (5, 0, -2), (3, 3, 1), (0, 5, -1), (0, 1, 0), (-2, 4, 7)):
        yield case("Range", *(int32(bound) for bound in bounds))
    yield case("Range", int64(2**40), int64(2**40 + 3), int64(1))
    yield case("Range", float32(0.5), float32(-0.3), float32(-0.25))
    yield case("Range", np.array(0.0), np.array(1.0), np.array(0.3))
    for along in (-1, 0, 1):
        yield case("OneHot", int32([[0, 2], [-1, 5]]), int32(3), float32(2), float32(-1), axis=along)
    yield case("OneHot", int64(1), int32(0), int32(1), int32(0))


def parts() -> Iterator[Case]:
    """Yield the ops that take tensors apart and put them together."""
    block, ids = counting(2, 3, 2), int32([[1, 0], [1, 1]])
    for along in (0, 1, -1, 3):
        yield case("ConcatV2", [block, block + 20], int32(along))
        yield case("Pack", [block[0], block[1], block[0]], axis=along)
        yield case("GatherV2", block, ids, int32(along))
    yield case("ConcatV2", [counting(2, 0), counting(2, 1), counting(2, 2)], int64(1))
    yield case("ConcatV2", [counting(2, 1), counting(1, 2)], int32(0))
    yield case("ConcatV2", [counting(0, 1), counting(0, 2)], int32(1))
    yield from (case("Pack", x) for x in ([float32(1), float32(2)], [counting(0)], [block, ids]))
    for indices in (int64(1), int32([]), int32([2]), int32([-1])):
        yield case("GatherV2", pattern(1, 2, 2), indices, int32(0))
    yield from (case("GatherV2", block, ids, int32(along), batch_dims=1) for along in (0, 1, 2))
    yield case("GatherV2", block, ids, int32(1), batch_dims=-1)
    yield case("Gather", numbers(np.bool_, 1, 3), int32([2, 0]))
    yield from (case("Unpack", block, num=block.shape[along], axis=along) for along in (0, 1, -1))
    yield from (case("Split", int32(along), block, num_split=2) for along in (0, 1, -1))
    for sizes in ([1, 2], [-1, 1], [0, 3], [1, 1], [-1, 4]):
        yield case("SplitV", block, int32(sizes), int32(1), num_split=2)
    for begin, count in (([0, 1, 0], [2, -1, 1]), ([2, 0, 0], [0, 1, 1]), ([1, 0, 0], [2, 1, 1])):
        yield case("Slice", block, int32(begin), int32(count))


def strided() -> Iterator[Case]:
    """Yield Python subscripts, with every mask."""
    random = np.random.default_rng(7)
    for _ in range(120):
        shape = [(5,), (3, 4), (2, 3, 2), (0, 2)][random.choice(4, p=[0.35, 0.3, 0.3, 0.05])]
        count = int(random.integers(1, len(shape) + 2))
        begin, end = int32(random.integers(-4, 4, count)), int32(random.integers(-7, 7, count))
        steps = int32(random.choice([1, 1, 1, 2, -1, -2, 7], count))
        masks = {
            f"{name}_mask": sum(int(random.random() < chance) << bit for bit in range(count))
            for name, chance in [
                ("begin", 0.4),
                ("end", 0.4),
                ("ellipsis", 0.1),
                ("new_axis", 0.25),
                ("shrink_axis", 0.15),
            ]
        }
        given = {name: mask for name, mask in masks.items() if mask}
        yield case("StridedSlice", counting(*shape), begin, end, steps, **given)
    yield case("StridedSlice", pattern(1, 3), int64([0]), int64([2**62]), int64([2]))
    yield case("StridedSlice", pattern(1, 3), int32([0]), int32([3]), int32([0]))


def attribute_text(value: object) -> str:
    """Return the value of an op's attribute in MLIR's syntax."""
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value} : f32" if isinstance(value, float) else str(value).lower()


def record(op: str, operands: list[Operand], attributes: dict[str, Any]) -> str:
    """Run one op in TensorFlow, and return its line."""
    function = getattr(tf.raw_ops, op)
    names = inspect.signature(function).parameters
    keywords = {"axis" if k == "squeeze_dims" else k: v for k, v in attributes.items()}
    # An array would be converted to the op's default type.
    tensors = tf.nest.map_structure(tf.constant, operands)
    try:
        results = function(**dict(zip(names, tensors, strict=False)), **keywords)
        outcome = " | ".join(dense(np.asarray(each.numpy())) for each in tf.nest.flatten(results))
    except tf.errors.InvalidArgumentError:
        outcome = "error"
    written = [f"{k} = {attribute_text(v)}" for k, v in attributes.items() if k not in DERIVED]
    if outcome == "error":
        written += [f"{k} = {v}" for k, v in attributes.items() if k == "num_split"]
    inputs = "".join(f" | {dense(np.asarray(each))}" for each in tf.nest.flatten(operands))
    return f"{op} {{{', '.join(written)}}}{inputs} => {outcome}\n"


if __name__ == "__main__":
    cases = [*unary(), *binary(), *lines(), *shapes(), *parts(), *strided()]
    Path(__file__).with_name("kernels.txt").write_text("".join(record(*each) for each in cases))
