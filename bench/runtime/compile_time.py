"""Compares the CPU time to compile Kernel.cu on tensorlift and on torch/extension.h.

Run it with a Python whose environment has PyTorch, pybind11 and dlpack.
"""

import argparse
import importlib.util
import os
import resource
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent


def include_flags() -> list[str]:
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        sys.exit(f"{sys.executable} has no PyTorch")
    # pip keeps the headers in the package, and conda in the prefix.
    roots = [Path(spec.origin).parent / "include", Path(sys.prefix) / "include"]
    folders = [
        HERE.parents[1] / "runtime/include",
        Path(sysconfig.get_path("include")),
        *roots,
        *(root / "torch/csrc/api/include" for root in roots),
    ]
    return [f"-I{folder}" for folder in folders]


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compilers", nargs="*", default=["nvcc", "g++"])
    parser.add_argument("--bindings", action="store_true", help="put a pybind11 module in the file")
    options = parser.parse_args()

    flags = ["-std=c++20", "-O2", "-w", *include_flags(), "-c", "-o", os.devnull]
    flags += ["-DWITH_BINDINGS"] if options.bindings else []
    for compiler in options.compilers:
        if shutil.which(compiler) is None:
            print(f"{compiler}: not found")
            continue
        language = ["--expt-relaxed-constexpr"] if "nvcc" in Path(compiler).name else ["-xc++"]
        command = [compiler, *flags, *language, str(HERE / "Kernel.cu")]
        ours, theirs = cpu_seconds(command), cpu_seconds([*command, "-DWITH_TORCH"])
        print(f"{compiler}: tensorlift {ours:.1f} s, PyTorch {theirs:.1f} s, {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
