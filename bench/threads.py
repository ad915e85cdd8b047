#!/usr/bin/env python3
"""Time weft-opt on one thread and on two, and measure the share of its work that only one thread can do.

The main thread leaves each parallel step to the others, so its own processor time is the serial part. Needs Linux.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
from workloads import generate

WEFT = Path(os.environ.get("WEFT_BIN", "target/release")).resolve() / "weft-opt"
# A job, its workload and number of ops, and its flags.
JOBS = (
    ("read, verify and print", "functions", 500_000, ""),
    ("canonicalize and cse", "functions", 500_000, "--canonicalize --cse"),
    ("lower-to-llvm", "tasks", 20_000, "--lower-to-llvm"),
    ("canonicalize one function", "giant", 500_000, "--canonicalize --cse"),
)


def run(command: list[str | Path], threads: int) -> tuple[float, float]:
    """The wall time of one run, and the processor time of its main thread."""
    flags = ["--mlir-disable-threading"] if threads == 1 else []
    start = time.perf_counter()
    with subprocess.Popen([*command, *flags], env=os.environ | {"RAYON_NUM_THREADS": str(threads)}) as process:
        # Until it is reaped, the process still has its figures.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        wall = time.perf_counter() - start
        main_thread = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9
    if process.returncode:
        sys.exit(f"failed: {command}")
    return wall, main_thread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.mlir"), Path(folder, "out.mlir")
        for name, kind, ops, flags in JOBS:
            source.write_text(generate(kind, ops, 0))
            command: list[str | Path] = [WEFT, source, *flags.split(), "-o", output]
            pairs = [(run(command, 1), run(command, 2)) for _ in range(runs)]
            gain = statistics.median(one[0] / two[0] for one, two in pairs)
            serial = statistics.median(two[1] / one[1] for one, two in pairs)
            limit = 1 / (serial + (1 - serial) / 16)
            print(f"{name:26} two threads {gain:4.2f}x  serial {serial:4.0%}  at most {limit:3.1f}x on 16 cores", flush=True)


if __name__ == "__main__":
    main()
