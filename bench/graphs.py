#!/usr/bin/env python3
"""Time the tensor pipeline and tensor programs.

Run from the project's root after `cargo build --release --workspace`. The comparison with
TensorFlow needs `pip install tensorflow-cpu`. Each figure is the fastest of several runs.
"""

import argparse
import os
import random
import re
import resource
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

WEFT = Path(os.environ.get("WEFT_BIN", "target/release")).resolve()
SMALL_OPS = ("AddV2", "Mul", "Sub", "Maximum", "Minimum")

# An op, and the numbers of the earlier values that it takes. Value 0 is the argument.
Node = tuple[str, tuple[int, ...]]


def small_ops(count: int) -> list[Node]:
    """Return a graph in which each op takes recent values, and every value is used."""
    chance = random.Random(count)
    nodes: list[Node] = []
    unused = [0]
    while len(nodes) + len(unused) - 1 < count:
        forks = len(unused) < 8 and chance.random() < 0.2
        first = chance.choice(unused) if forks else unused.pop(chance.randrange(len(unused)))
        joins = len(unused) > 1 and chance.random() < 0.2
        second = unused.pop(0) if joins else max(0, len(nodes) - chance.randrange(16))
        nodes.append(("Sigmoid", (first,)) if len(nodes) % 4 == 3 and not joins else (chance.choice(SMALL_OPS), (first, second)))
        unused.append(len(nodes))
    total = unused.pop()
    for value in unused:
        nodes.append(("AddV2", (total, value)))
        total = len(nodes)
    return nodes


def wide(branches: int, depth: int) -> list[Node]:
    """Return independent chains of matrix products, and their sum."""
    nodes: list[Node] = []
    ends = []
    for _ in range(branches):
        for level in range(depth):
            nodes.append(("MatMul", (len(nodes) if level else 0, 0)))
        ends.append(len(nodes))
    return [*nodes, ("AddN", tuple(ends))]


def module(nodes: list[Node], tensor: str) -> str:
    """Return the text of a function `@main` that computes `nodes` on values of one type."""
    lines = [f"!t = {tensor}", "func.func @main(%0: !t) -> !t {"]
    for number, (op, operands) in enumerate(nodes, 1):
        values, types = ", ".join(f"%{each}" for each in operands), ", ".join(["!t"] * len(operands))
        lines.append(f'  %{number} = "tf.{op}"({values}) : ({types}) -> !t')
    return "\n".join([*lines, f"  return %{len(nodes)} : !t", "}", ""])


def call(nodes: list[Node], argument: str, threads: int, calls: int) -> tuple[float, str]:
    """Return the microseconds of one call in `weft-run`, and its result."""
    command = [str(WEFT / "weft-run"), f"--arg={argument}", f"--threads={threads}", f"--time-calls={calls}"]
    text = module(nodes, argument.partition(" : ")[2])
    done = subprocess.run([*command, "--check-leaks"], input=text, text=True, capture_output=True, check=True)
    return float(re.findall(r"fastest ([\d.]+) us", done.stderr)[0]), done.stdout


def time_pipeline() -> None:
    """Compare the pipeline's processor time on two sizes of graph."""

    def seconds(text: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([WEFT / "weft-opt", "--tf-mlrt-pipeline", "-o", os.devnull], input=text, text=True, check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    texts = [module(small_ops(count), "tensor<8xf32>") for count in (10_000, 100_000)]
    small, large = (min(seconds(text) for _ in range(3)) for text in texts)
    print(f"pipeline: 10,000 ops {small:.3f} s, 100,000 ops {large:.3f} s, {large / small:.1f} times as long")


def time_threads() -> None:
    """Compare one thread with two on heavy independent branches."""
    nodes, argument = wide(8, 4), "dense<0.00390625> : tensor<256x256xf32>"
    (one, expected), (two, result) = (call(nodes, argument, threads, 100) for threads in (1, 2))
    assert result == expected, "the results differ"
    print(f"threads: one {one / 1000:.2f} ms, two {two / 1000:.2f} ms, {one / two:.2f} times as fast")


def time_small_ops() -> None:
    """Compare a call of a thousand small ops with the same `tf.function`."""
    import tensorflow as tf

    nodes, numbers = small_ops(1000), [(index - 3.5) / 8 for index in range(8)]

    def compute(x: tf.Tensor) -> tf.Tensor:
        values = [x]
        for op, operands in nodes:
            values.append(getattr(tf.raw_ops, op)(**dict(zip("xy", (values[each] for each in operands), strict=False))))
        return values[-1]

    def microseconds() -> float:
        start = time.perf_counter()
        function(argument)
        return (time.perf_counter() - start) * 1e6

    function, argument = tf.function(compute, autograph=False), tf.constant(numbers)
    theirs = min(microseconds() for _ in range(1000))
    ours, printed = call(nodes, f"dense<{numbers}> : tensor<8xf32>", 2, 1000)
    found = [float(number) for number in re.findall(r"-?\d\.\d+e[-+]\d+", printed)]
    pairs = zip(function(argument).numpy(), found, strict=True)
    assert all(abs(wanted - got) <= 1e-4 * (1 + abs(wanted)) for wanted, got in pairs), "the results differ"
    print(f"small-ops: TensorFlow {theirs:.0f} us, Weft {ours:.0f} us, {theirs / ours:.1f} times as fast")


BENCHMARKS: dict[str, Callable[[], None]] = {
    "pipeline": time_pipeline,
    "threads": time_threads,
    "small-ops": time_small_ops,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help=f"a regular expression for any of {list(BENCHMARKS)}")
    for name, benchmark in BENCHMARKS.items():
        if re.search(parser.parse_args().pattern, name):
            benchmark()
