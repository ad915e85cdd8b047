"""Generate small `tf` dialect modules and the values TensorFlow computes for them.

Usage: python record_models.py   (needs tensorflow-cpu; last run with 2.22.1)

Two files are written to `models/` for each model:

* `<name>.mlir`: a module as TensorFlow prints it, with an argument-free `@main`.
* `<name>.expected`: one line per result of `@main`, in order, each an MLIR dense
  attribute. Compare integers exactly and floats within 1e-5 * (1 + |expected|).

A model is traced with its inputs as arguments, so that TensorFlow cannot fold it
away. The arguments are turned into `tf.Const` ops afterwards.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tensorflow as tf

from attributes import Array, dense, int32, pattern, tensor_type

Outputs = list[tf.Tensor]


@dataclass(frozen=True)
class Model:
    """A function of tensors, together with the inputs it is evaluated on."""

    name: str
    function: Callable[..., Outputs]
    inputs: Sequence[Array]


def bind_inputs(module: str, entry: str, inputs: Sequence[Array]) -> str:
    """Rename the function `entry` to `@main` and make its arguments constants."""
    header = re.search(rf"func\.func @{entry}\(.*\) -> (.*?) attributes .*\n", module)
    if header is None:
        raise ValueError(f"no function @{entry} in the imported module")
    constants = "".join(
        f'%arg{i} = "tf.Const"() <{{value = {dense(value)}}}> {{device = ""}} : () -> {tensor_type(value)}\n'
        for i, value in enumerate(inputs)
    )
    main = f"func.func @main() -> {header.group(1)} {{\n{constants}"
    bound = module[: header.start()] + main + module[header.end() :]
    # TensorFlow parses, verifies and reprints the text; this pass folds nothing.
    return str(tf.mlir.experimental.run_pass_pipeline(bound, "symbol-dce"))


def write_model(model: Model, directory: Path) -> None:
    """Write the module and the expected results of `model` into `directory`."""
    tensors = [tf.constant(value) for value in model.inputs]
    traced = tf.function(model.function, autograph=False).get_concrete_function(*tensors)
    module = tf.mlir.experimental.convert_function(traced, "tf-standard-pipeline")
    text = bind_inputs(module, traced.name.decode(), model.inputs)
    results = [np.asarray(result.numpy()) for result in traced(*tensors)]
    (directory / f"{model.name}.mlir").write_text(text.rstrip() + "\n")
    (directory / f"{model.name}.expected").write_text("".join(dense(result) + "\n" for result in results))


def two_tower(user: tf.Tensor, item: tf.Tensor) -> Outputs:
    """Score pairs with two independent two-layer perceptrons."""

    def tower(x: tf.Tensor, salt: int) -> tf.Tensor:
        hidden = tf.matmul(x, pattern(salt, x.shape[1], 8)) + pattern(salt + 1, 8)
        return tf.matmul(tf.nn.relu(hidden), pattern(salt + 2, 8, 4)) + pattern(salt + 3, 4)

    left, right = tower(user, 10), tower(item, 20)
    return [tf.reduce_sum(left * right, axis=1), tf.matmul(left, right, transpose_b=True)]


def embedding_lookup(ids: tf.Tensor, weights: tf.Tensor, tags: tf.Tensor) -> Outputs:
    """Pool weighted rows of one table and append rows of another."""
    rows = tf.gather(pattern(30, 12, 4), ids)
    pooled = tf.reduce_sum(rows * tf.reshape(weights, [2, 3, 1]), axis=1)
    return [tf.concat([pooled, tf.gather(pattern(31, 5, 3), tags) * 0.5], axis=1)]


def map_rows(rows: tf.Tensor, scale: tf.Tensor) -> Outputs:
    """Apply `tf.map_fn`, which becomes a `tf.While` over tensor lists."""
    return [tf.map_fn(lambda row: tf.nn.relu(row * scale + 0.25) - row * row, rows)]


def while_recurrence(steps: tf.Tensor, state: tf.Tensor, weights: tf.Tensor) -> Outputs:
    """Run `tf.while_loop`, then `tf.scan`: each iteration needs the one before."""

    def body(i: tf.Tensor, h: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return i + 1, tf.tanh(tf.matmul(h, weights) + tf.cast(i, tf.float32) * 0.125)

    count, final = tf.while_loop(lambda i, _: i < steps, body, (tf.constant(0), state), maximum_iterations=100)
    running = tf.scan(lambda total, row: total * 0.5 + row, weights, tf.reduce_sum(final, axis=0))
    return [count, final, running]


def cond_branches(x: tf.Tensor, weights: tf.Tensor) -> Outputs:
    """Evaluate two conditionals that take opposite branches."""
    total = tf.reduce_sum(x * x)
    first = tf.cond(total > 0.5, lambda: tf.matmul(x, weights), lambda: x - 1.0)
    second = tf.cond(total > 100.0, lambda: first * 2.0, lambda: tf.maximum(-first, x))
    return [first, second]


def wide_branches(x: tf.Tensor) -> Outputs:
    """Join eight independent chains of different lengths."""
    branches: Outputs = []
    for branch in range(8):
        y = x
        for depth in range(1 + branch % 3):
            y = tf.matmul(y, pattern(60 + 4 * branch + depth, 4, 4))
            y = tf.tanh(y) if branch % 2 else tf.nn.relu(y)
        branches.append(y)
    return [tf.add_n(branches), tf.concat(branches[:3], axis=0)]


def subscripts(x: tf.Tensor, ids: tf.Tensor) -> Outputs:
    """Use the layers of a small attention model, with shapes that are computed."""
    scores = tf.matmul(x, x, transpose_b=True) / tf.sqrt(tf.cast(tf.shape(x)[-1], tf.float32))
    mixed = tf.nn.bias_add(tf.matmul(tf.nn.softmax(scores), x), pattern(1, 4))
    mean, variance = tf.nn.moments(mixed, axes=[-1], keepdims=True)
    normal = tf.nn.gelu((mixed - mean) * tf.math.rsqrt(variance + 1e-3))
    masked = tf.where(tf.equal(ids, 0)[..., None], tf.sigmoid(normal), tf.exp(-normal))
    left, right = tf.split(tf.transpose(masked, [1, 0, 2]), 2, axis=-1)
    picked = tf.stack([left[::-1, 0], tf.squeeze(right[:, 1:], axis=1)], axis=-1)
    hot = tf.reduce_max(tf.one_hot(ids, 3), axis=1) + tf.cast(tf.range(3), tf.float32)
    return [picked, hot, tf.argmax(masked, axis=-1), tf.reduce_any(masked > 1.0, axis=0)]


def switch_and_calls(index: tf.Tensor, x: tf.Tensor) -> Outputs:
    """Select branches by index, in range and out of it, and call a function that is not inlined."""

    @tf.function(experimental_attributes={"_noinline": True})  # type: ignore[untyped-decorator]
    def damp(y: tf.Tensor) -> tf.Tensor:
        return tf.tanh(y) * 0.5

    branches = [lambda: damp(x), lambda: x * x, lambda: damp(-x) + 1.0]
    return [tf.switch_case(index + offset, branches) for offset in (-1, 0, 5, -3)]


def nested_maps(x: tf.Tensor, count: tf.Tensor) -> Outputs:
    """Map within a map, map over a length that is computed, and map over nothing."""
    nested = tf.map_fn(lambda rows: tf.map_fn(lambda row: tf.cumsum(row), rows) * 2.0, x)
    pairs = tf.map_fn(lambda i: (i * i, i - 1), tf.range(count), fn_output_signature=(tf.int32,) * 2)
    return [nested, *pairs, tf.map_fn(tf.square, x[: count - count, 0, 0])]


def sparse_list(x: tf.Tensor) -> Outputs:
    """Leave items of a list unset, grow one, and read a list after it was changed."""
    first = tf.TensorArray(tf.float32, size=3, element_shape=[2]).write(1, x)
    second = first.write(0, -x)
    grown = tf.TensorArray(tf.float32, size=0, dynamic_size=True).write(2, x)
    return [second.stack(), first.stack(), first.read(2), grown.stack(), grown.size()]


def variables(x: tf.Tensor, steps: tf.Tensor) -> Outputs:
    """Read and write a variable, in a loop too."""
    ops = tf.raw_ops
    handle = ops.VarHandleOp(dtype=tf.float32, shape=x.shape, shared_name="total")

    def read() -> tf.Tensor:
        return ops.ReadVariableOp(resource=handle, dtype=tf.float32)

    def step(i: tf.Tensor) -> list[tf.Tensor]:
        ops.AssignAddVariableOp(resource=handle, value=read() * 0.5)
        return [i + 1]

    ops.AssignVariableOp(resource=handle, value=x)
    before = read()
    tf.while_loop(lambda i: i < steps, step, [tf.constant(0)])
    ops.AssignSubVariableOp(resource=handle, value=tf.ones_like(x))
    row = ops.ResourceGather(resource=handle, indices=[1], dtype=tf.float32)
    return [before, read(), row, ops.VarIsInitializedOp(resource=handle)]


MODELS: Sequence[Model] = (
    Model("two_tower", two_tower, [pattern(1, 3, 6), pattern(2, 3, 5)]),
    Model(
        "embedding_lookup",
        embedding_lookup,
        [int32([[3, 0, 11], [7, 7, 2]]), pattern(3, 6), int32([4, 1])],
    ),
    Model("map_rows", map_rows, [pattern(4, 6, 4), pattern(5, 4)]),
    Model("while_recurrence", while_recurrence, [int32(5), pattern(6, 2, 4), pattern(7, 4, 4)]),
    Model("cond_branches", cond_branches, [pattern(8, 3, 3), pattern(9, 3, 3)]),
    Model("wide_branches", wide_branches, [pattern(40, 2, 4)]),
    Model("subscripts", subscripts, [pattern(2, 2, 3, 4), int32([[0, 2, 1], [1, 0, 0]])]),
    Model("switch_and_calls", switch_and_calls, [int32(1), pattern(3, 3)]),
    Model("nested_maps", nested_maps, [pattern(4, 2, 3, 2), int32(4)]),
    Model("sparse_list", sparse_list, [pattern(5, 2)]),
    Model("variables", variables, [pattern(6, 2, 2), int32(3)]),
)


if __name__ == "__main__":
    for each in MODELS:
        write_model(each, Path(__file__).with_name("models"))
