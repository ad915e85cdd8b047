"""Modules of extreme shapes, each of about the given number of operations."""

import shutil
import subprocess
from collections.abc import Callable, Iterator

Lines = Iterator[str]


def tiny_functions(ops: int) -> Lines:
    """Functions of one op each."""
    for i in range(ops // 3):
        yield f"func.func @f{i}(%a: i32) -> i32 {{\n  %b = arith.muli %a, %a : i32\n  return %b : i32\n}}"


def chain_of_blocks(ops: int) -> Lines:
    """One function of blocks that each may leave early."""
    yield "func.func @f(%a: i32, %c: i1) -> i32 {\n  cf.br ^b0(%a : i32)"
    for i in range(ops // 2):
        yield f"^b{i}(%x{i}: i32):\n  %y{i} = arith.muli %x{i}, %a : i32"
        yield f"  cf.cond_br %c, ^b{i + 1}(%y{i} : i32), ^exit(%x{i} : i32)"
    yield f"^b{ops // 2}(%last: i32):\n  return %last : i32\n^exit(%r: i32):\n  return %r : i32\n}}"


def many_uses(ops: int) -> Lines:
    """One value that every op uses."""
    yield "func.func @f(%a: index, %m: memref<?xindex>) {\n  %z = arith.constant 0 : index"
    yield "  %v = arith.addi %a, %z : index"
    yield from ("  memref.store %v, %m[%v] : memref<?xindex>" for _ in range(ops))
    yield "  return\n}"


def deep_nesting(ops: int) -> Lines:
    """Loops and branches inside each other, one level for each fifty ops."""
    depth = max(1, ops // 50)
    yield "func.func @f(%n: index, %e: index, %c: i1, %m: memref<?xindex>) {"
    for i in range(depth):
        yield f"scf.for %i{i} = %n to %e step %n {{" if i % 2 == 0 else "scf.if %c {"
        yield f"%v{i} = arith.muli %n, %i{i - i % 2} : index\nmemref.store %v{i}, %m[%n] : memref<?xindex>"
    yield "}\n" * depth + "return\n}"


def many_calls(ops: int) -> Lines:
    """Small private functions, each called from a few places."""
    count = max(1, ops // 10)
    for i in range(count):
        yield f"func.func private @leaf{i}(%a: i32) -> i32 {{\n  %b = arith.muli %a, %a : i32\n  return %b : i32\n}}"
        yield f"func.func @caller{i}(%v0: i32) -> i32 {{"
        yield from (f"  %v{k + 1} = call @leaf{(i * 7 + k * 131) % count}(%v{k}) : (i32) -> i32" for k in range(5))
        yield "  return %v5 : i32\n}"


def wide_ops(ops: int) -> Lines:
    """A call, a loop and a branch, each with very many operands."""
    width = max(1, ops // 10)
    types, results = ", ".join(["i32"] * width), ", ".join(f"%r#{i}" for i in range(width))
    yield f"func.func private @source() -> ({types})\nfunc.func private @sink({types})"
    yield f"func.func @f(%n: index, %e: index) {{\n  %s:{width} = call @source() : () -> ({types})"
    inits = ", ".join(f"%a{i} = %s#{i}" for i in range(width))
    yield f"  %r:{width} = scf.for %i = %n to %e step %n iter_args({inits}) -> ({types}) {{"
    yield f"    scf.yield {', '.join(f'%a{(i + 1) % width}' for i in range(width))} : {types}\n  }}"
    yield f"  call @sink({results}) : ({types}) -> ()\n  return\n}}"


def huge_constant(ops: int) -> Lines:
    """One constant of ten elements for each op."""
    elements = ", ".join(str(i * 2654435761 % 1000) for i in range(ops * 10))
    yield f"memref.global constant @table : memref<{ops * 10}xi32> = dense<[{elements}]>"


def many_loops(ops: int) -> Lines:
    """One function of short loops and branches in a row."""
    yield "func.func @f(%v0: index, %n: index, %c: i1) -> index {"
    for i in range(ops // 8):
        yield f"  %l{i} = scf.for %i = %v{i} to %n step %n iter_args(%s = %n) -> index {{"
        yield f"    %k = arith.muli %v{i}, %n : index\n    %t = arith.addi %s, %k : index\n    scf.yield %t : index\n  }}"
        yield f"  %v{i + 1} = scf.if %c -> index {{\n    %q = arith.divui %l{i}, %n : index\n    scf.yield %q : index"
        yield f"  }} else {{\n    scf.yield %l{i} : index\n  }}"
    yield f"  return %v{ops // 8} : index\n}}"


def imported_c(ops: int) -> Lines:
    """C functions with structs, loops and switches, through clang and MLIR's importer."""
    source = ["struct item { int key; double weight; struct item *next; };", "double f0(struct item *list, int n);"]
    for i in range(1, max(2, ops // 90)):
        source.append(f"""double f{i}(struct item *list, int n) {{
          double sum = {i};
          for (; list; list = list->next)
            switch (list->key % 4) {{
              case 0: sum += list->weight * n; break;
              case 1: sum -= f{i // 2}(list->next, n - 1); break;
              default: list->key ^= n << {i % 9};
            }}
          return n > {i} ? sum : -sum;
        }}""")
    command = "clang-22 -x c -S -emit-llvm -o - - | mlir-translate-22 --import-llvm"
    yield subprocess.run(command, shell=True, check=True, input="\n".join(source), capture_output=True, text=True).stdout


SHAPES: dict[str, Callable[[int], Lines]] = {
    shape.__name__.replace("_", "-"): shape
    for shape in (tiny_functions, chain_of_blocks, many_uses, deep_nesting, many_calls, wide_ops, huge_constant, many_loops)
}
if shutil.which("clang-22") and shutil.which("mlir-translate-22"):
    SHAPES["imported-c"] = imported_c
