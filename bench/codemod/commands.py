"""Times each command but `fix` and `server` beside a tool that reads the same input.

Times are CPU seconds, user and system, of each command with all its children. Run it in the
development environment, which has the other tools and the real inputs.
"""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import projects
from compare import ONE_CHECK, measure

SYNTAX_ONLY = ["clang++", "-std=c++20", "-fsyntax-only", "-xc++"]
INCLUDE = Path(sys.prefix, "include")


def torch_package() -> Path:
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        sys.exit(f"{sys.executable} has no PyTorch")
    return Path(spec.origin).parent


class Bench:
    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = program, folder

    def seconds(self, command: list[str]) -> float:
        """The best of as many as five runs, if they fit in a second. Each has an empty cache."""
        times: list[float] = []
        while len(times) < 5 and sum(times) < 1:
            with tempfile.TemporaryDirectory() as cache:
                run = measure(["env", f"XDG_CACHE_HOME={cache}", *command], self.folder)
            if "error:" in run.log or run.log.startswith("env:"):
                sys.exit(f"{run.log[-2000:]}\n{command[0]} failed, so its time means nothing.")
            times.append(run.seconds)
        return min(times)

    def compare(self, case: str, arguments: list[str], peer: list[str]) -> None:
        ours, theirs = self.seconds([self.program, *arguments]), self.seconds(peer)
        cells = [case, f"{ours:.3f}", peer[0], f"{theirs:.3f}", f"{theirs / ours:.2f}x"]
        print(f"| {' | '.join(cells)} |", flush=True)

    def start(self) -> None:
        (self.folder / "main.cpp").write_text("int main() {}\n")
        self.compare("`--version`", ["--version"], ["clang-tidy", "--version"])
        self.compare("`rules`", ["rules"], ["clang-tidy", "--list-checks", "--checks=*"])
        tidy = ["clang-tidy", f"-config={ONE_CHECK}", "main.cpp", "--"]
        self.compare("`check`, an empty `main`", ["check"], tidy)
        compiler = ["g++", "-c", "main.cpp"]
        self.compare("`compile`, an empty `main`", ["compile", "--", *compiler], compiler)

    def formats(self) -> None:
        def compare(count: int, *arguments: str) -> None:
            projects.many_uses(self.folder, count)
            case = f"`{' '.join(arguments)}`, {count:,} findings"
            self.compare(case, [*arguments, "--torch=none"], [*SYNTAX_ONLY, "uses.cpp"])

        compare(4000, "check")
        compare(40000, "check")
        for name in ("json", "sarif", "github", "markdown"):
            compare(40000, "check", f"--format={name}")
        compare(40000, "fix", "--diff")

    def python(self) -> None:
        def compare(case: str, folder: str) -> None:
            ruff = ["ruff", "check", "--no-cache", "--isolated", folder]
            self.compare(f"`check`, {case}", ["check", folder], ruff)

        for count in (500, 5000):
            projects.many_modules(self.folder / str(count), count)
            compare(f"{count:,} generated Python files", str(count))
        sources = list(torch_package().rglob("*.py"))
        for source in sources:
            copy = self.folder / "real" / source.relative_to(torch_package().parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        compare(f"PyTorch's {len(sources):,} Python files", "real")

    def derive(self) -> None:
        def compare(case: str, command: str, operand: str, header: Path) -> None:
            flags = [f"-isystem{INCLUDE}", "-isystem."]
            peer = [*SYNTAX_ONLY, *flags, str(header)]
            self.compare(f"`{command}`, {case}", [command, operand, "--", *flags], peer)

        generated = self.folder / "geo.h"
        for count in (100, 1000):
            projects.many_deprecations(generated, count)
            compare(f"{count:,} deprecated functions", "derive", generated.name, generated)
        with open(self.folder / "geo.yaml", "w") as pack:
            derive = [self.program, "derive", "--no-cache", str(generated)]
            subprocess.run(derive, stdout=pack, stderr=subprocess.DEVNULL, check=True)
        compare("their pack", "test-rules", "geo.yaml", generated)
        for name in ("openssl/rsa.h", "ATen/ATen.h"):
            compare(f"`{name}`", "derive", name, INCLUDE / name)

    def audit(self) -> None:
        library = (torch_package() / "lib/libtorch_cpu.so").resolve()
        size = f"{library.stat().st_size >> 20} MB"
        nm = ["nm", "--dynamic", "--demangle", "--undefined-only", str(library)]
        self.compare(f"`audit`, a library of {size}", ["audit", str(library)], nm)
        with zipfile.ZipFile(self.folder / "a.whl", "w") as wheel:
            wheel.write(library, library.name, zipfile.ZIP_DEFLATED, compresslevel=1)
        self.compare("`audit`, the same in a wheel", ["audit", "a.whl"], ["unzip", "-t", "a.whl"])


def main() -> None:
    groups = ["start", "formats", "python", "derive", "audit"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=groups, default=groups)
    program = Path(__file__).parents[2] / "build/bin/tensorlift"
    parser.add_argument("--program", type=os.path.abspath, default=str(program))
    arguments = parser.parse_args()
    print("| Case | CPU seconds | Peer | Its seconds | Faster by |\n|---|---|---|---|---|")
    for group in arguments.only:
        with tempfile.TemporaryDirectory() as folder:
            getattr(Bench(arguments.program, Path(folder)), group)()


if __name__ == "__main__":
    main()
