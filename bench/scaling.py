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

WEFT = Path(os.environ.get("WEFT_BIN", "target/release")).resolve() / "weft-opt"
PEER = shutil.which("mlir-opt-22")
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
}


def seconds(tool: str | Path, source: Path, flags: str, limit: float) -> float | None:
    """The wall time of one run; infinite past the limit, and None if it fails."""
    start = time.perf_counter()
    try:
        done = subprocess.run([tool, source, *flags.split(), "-o", os.devnull], check=False, capture_output=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return float("inf")
    return None if done.returncode else time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression on `shape/job`")
    parser.add_argument("--ops", type=int, default=200_000, help="the larger size")
    parser.add_argument("--limit", type=float, default=20, help="seconds to wait for one run")
    parser.add_argument("--alone", action="store_true", help="do not run MLIR")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in SHAPES.items():
            jobs = {job: flags for job, flags in JOBS.items() if re.search(options.pattern, f"{name}/{job}")}
            small, large = Path(folder, "small.mlir"), Path(folder, "large.mlir")
            for path, ops in ((small, options.ops // 10), (large, options.ops)) if jobs else ():
                path.write_text("\n".join(shape(ops)))
            for job, flags in jobs.items():
                few, many = (seconds(WEFT, path, flags, options.limit) for path in (small, large))
                row = "fails" if few is None or many is None else f"{many:7.3f} s  growth {many / few:5.1f}x"
                if PEER and many and not options.alone:
                    peer = seconds(PEER, large, flags, options.limit)
                    row += "  MLIR fails" if peer is None else f"  MLIR {peer:7.3f} s  speed {peer / many:5.1f}x"
                print(f"{name + '/' + job:30} {row}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
