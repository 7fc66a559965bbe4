"""Compares the stable back end with PyTorch's own headers, in CPU time.

Run it with a Python that has PyTorch, and with tensorlift on the path.
"""

import argparse
import importlib
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
ABIS = ("default", "stable")
# The route of each function of Calls.cpp on the stable ABI, and how often to call it in a round.
CALLS = {
    "size": ("shim", 2_000_000),
    "data_ptr": ("shim", 2_000_000),
    "empty": ("shim", 50_000),
    "view": ("dispatcher", 50_000),
    "mul": ("dispatcher", 20_000),
    "add": ("Python", 20_000),
}
ROUNDS = 15
# The third build with the same flags precompiles the stable headers, and the fourth finds them.
BUILDS = {"default": 1, "stable": 4}


def cpu_seconds(command: list[str], cache: Path) -> float:
    environment = {**os.environ, "CCACHE_DISABLE": "1", "XDG_CACHE_HOME": str(cache)}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def tensorlift(command: str, abi: str) -> list[str]:
    return ["tensorlift", command, "--abi", abi, "--torch", sys.executable]


def flags(command: str, abi: str) -> list[str]:
    return shlex.split(subprocess.check_output(tensorlift(command, abi), text=True))


def compare_builds(what: str, build: Callable[[str], list[str]], scratch: Path) -> None:
    """`build(abi)` gives a command that builds from scratch. The cache starts empty."""
    cache = scratch / f"{what}.cache"
    theirs, first, _, third, later = (
        cpu_seconds(build(abi), cache) for abi in ABIS for _ in range(BUILDS[abi])
    )
    ours = "".join(f"{each:8.2f} s{theirs / each:6.1f}x" for each in (first, third, later))
    print(f"{what:<24}{theirs:8.2f} s{ours}", flush=True)


def compare_files(compiler: str, scratch: Path) -> None:
    """Leaves the modules calls_default and calls_stable in `scratch`."""

    def build(name: str, abi: str) -> list[str]:
        driver = ["nvcc"] if name.endswith(".cu") else [compiler, "-fPIC", "-fvisibility=hidden"]
        command = [*tensorlift("compile", abi), "--", *driver, "-O2"]
        command += [f"-DTORCH_EXTENSION_NAME=calls_{abi}"]
        return [*command, "-c", f"{HERE}/{name}", "-o", f"{scratch}/{name}_{abi}.o"]

    cuda_files = ["Kernel.cu", "ExtensionKernel.cu"] if shutil.which("nvcc") else []
    for name in ["Kernel.cpp", "Calls.cpp", *cuda_files]:
        compare_builds(name, partial(build, name), scratch)
    for abi in ABIS:
        link = [compiler, "-shared", f"{scratch}/Calls.cpp_{abi}.o", *flags("libs", abi)]
        subprocess.run([*link, "-o", f"{scratch}/calls_{abi}.so"], check=True)


def compare_extension(project: Path, scratch: Path) -> None:
    def build(abi: str) -> list[str]:
        copy = tempfile.mkdtemp(dir=scratch)
        shutil.copytree(project, copy, symlinks=True, dirs_exist_ok=True)
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-index", "--no-deps"]
        return [*tensorlift("exec", abi), "--", *pip, "--wheel-dir", copy, copy]

    compare_builds(project.resolve().name, build, scratch)


def compare_calls(scratch: Path) -> None:
    torch = importlib.import_module("torch")
    torch.set_num_threads(1)
    sys.path.insert(0, str(scratch))
    modules = [importlib.import_module(f"calls_{abi}") for abi in ABIS]
    x = torch.ones(4, 4)
    print(f"\n{'Call':<24}{'PyTorch':>11}{'Stable':>11}{'More':>11}{'Ratio':>8}")
    for name, (route, count) in CALLS.items():
        # In turns, so that both meet the same load.
        rounds = [[getattr(module, name)(x, count) for module in modules] for _ in range(ROUNDS)]
        theirs, ours = map(min, zip(*rounds, strict=True))
        times = f"{theirs:8.1f} ns{ours:8.1f} ns{ours - theirs:+8.1f} ns"
        print(f"{name + ' (' + route + ')':<24}{times}{ours / theirs:7.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--extension", type=Path, help="time `pip wheel` on this project instead")
    options = parser.parse_args()
    print(f"{'Build':<24}{'PyTorch':>10}{'Stable: first':>17}{'third':>17}{'later':>17}")
    with tempfile.TemporaryDirectory() as folder:
        if options.extension:
            compare_extension(options.extension, Path(folder))
        else:
            compare_files(options.compiler, Path(folder))
            compare_calls(Path(folder))


if __name__ == "__main__":
    main()
