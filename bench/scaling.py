#!/usr/bin/env python3
"""Time each pass on extreme shapes of input, at two sizes ten times apart, and beside MLIR 22 if it is installed."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from shapes import SHAPES

WEFT = Path(os.environ.get("WEFT_BIN", "target/release")).resolve()
HAS_PEER = shutil.which("mlir-opt-22") is not None
TO_LLVM = "--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts"
JOBS = {
    "text": "",
    "bytecode": "--emit-bytecode",
    "canonicalize": "--canonicalize",
    "cse": "--cse",
    "sccp": "--sccp",
    "inline": "--inline",
    "licm": "--loop-invariant-code-motion",
    "symbol-dce": "--symbol-dce",
    "to-llvm": TO_LLVM,
    "translate": "--mlir-to-llvmir",
}


def every_pass() -> dict[str, str]:
    """A job for each pass that weft-opt lists."""
    listing = subprocess.run([WEFT / "weft-opt", "--list-passes"], check=True, capture_output=True, text=True).stdout
    return {name: f"--{name}" for name in re.findall(r"^  --(?!view-)(\S+)", listing, re.MULTILINE)}


def seconds(tool: str | Path, source: Path, flags: str, limit: float) -> float | None:
    """The wall time of one run; infinite past the limit, and None if it fails."""
    start = time.perf_counter()
    try:
        done = subprocess.run([tool, source, *flags.split(), "-o", os.devnull], check=False, capture_output=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return float("inf")
    return None if done.returncode else time.perf_counter() - start


def report(job: str, flags: str, sources: list[Path], limit: float, has_peer: bool) -> str:
    """Times one job on a small source and a large one."""
    tool = "translate" if job == "translate" else "opt"
    if job == "translate":
        sources, originals = [source.with_suffix(".low") for source in sources], sources
        for original, lowered in zip(originals, sources, strict=True):
            subprocess.run([WEFT / "weft-opt", original, "--lower-to-llvm", "--emit-bytecode", "-o", lowered], check=True)
    few, many = (seconds(WEFT / f"weft-{tool}", source, flags, limit) for source in sources)
    if few is None or many is None:
        return "does not apply"
    row = f"{many:7.3f} s  growth {many / few:5.1f}x"
    if has_peer:
        peer = seconds(f"mlir-{tool}-22", sources[1], flags, limit)
        row += "  MLIR fails" if peer is None else f"  MLIR {peer:7.3f} s  speed {peer / many:5.1f}x"
    return row


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression on `shape/job`")
    parser.add_argument("--ops", type=int, default=200_000, help="the larger size")
    parser.add_argument("--limit", type=float, default=20, help="seconds to wait for one run")
    parser.add_argument("--alone", action="store_true", help="do not run MLIR")
    parser.add_argument("--every-pass", action="store_true", help="time each pass by itself, in place of the usual jobs")
    options = parser.parse_args()
    all_jobs = every_pass() if options.every_pass else JOBS
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(folder, "small.mlir"), Path(folder, "large.mlir")]
        for name, shape in SHAPES.items():
            jobs = {job: flags for job, flags in all_jobs.items() if re.search(options.pattern, f"{name}/{job}")}
            for path, ops in zip(sources, (options.ops // 10, options.ops), strict=True) if jobs else ():
                path.write_text("\n".join(shape(ops)))
            for job, flags in jobs.items():
                row = report(job, flags, sources, options.limit, HAS_PEER and not options.alone)
                print(f"{name + '/' + job:50} {row}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
