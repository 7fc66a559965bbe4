"""Compares the CPU time of a call from Python into a module on tensorlift, and into one on libtorch.

Run it with a Python that has PyTorch.
"""

import argparse
import importlib
import shlex
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from types import ModuleType

HERE = Path(__file__).resolve().parent
FUNCTIONS = ("read", "write", "allocate", "view")
ROUNDS, CALLS = 15, 5000


def build(name: str, torch: str, options: argparse.Namespace, folder: str) -> ModuleType:
    def flags(*command: str) -> list[str]:
        words = [options.program, *command, "--torch", torch]
        return shlex.split(subprocess.check_output(words, text=True))

    command = [options.compiler, "-O2", "-DNDEBUG", "-shared", "-fPIC", "-fvisibility=hidden"]
    command += [f"-DMODULE_NAME={name}", *([] if torch == "none" else ["-DWITH_TORCH"])]
    command += [*flags("cflags", "--no-legacy"), f"{HERE}/Calls.cpp", *flags("libs")]
    subprocess.run([*command, "-o", f"{folder}/{name}.so"], check=True)
    importlib.invalidate_caches()
    return importlib.import_module(name)


def nanoseconds(function: object, argument: object) -> float:
    names = {"function": function, "argument": argument}
    seconds = timeit.timeit("function(argument)", "", time.process_time, CALLS, names)
    return seconds / CALLS * 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--program", default=HERE.parents[1] / "build/bin/tensorlift")
    options = parser.parse_args()
    x = importlib.import_module("torch").ones(4, 4)
    with tempfile.TemporaryDirectory() as folder:
        sys.path.insert(0, folder)
        modules = [build("ours", "none", options, folder)]
        modules += [build("theirs", sys.executable, options, folder)]
    print("| Call | tensorlift | libtorch | Speed-up |\n|---|---|---|---|")
    for name in FUNCTIONS:
        # In turns, so that both meet the same load.
        rounds = [[nanoseconds(getattr(m, name), x) for m in modules] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(f"| {name} | {ours:.0f} ns | {theirs:.0f} ns | {theirs / ours:.2f}x |")


if __name__ == "__main__":
    main()
