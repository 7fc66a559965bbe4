"""Times tensorlift beside clang-tidy with one check, on the same files, commands and jobs."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import projects

ONE_CHECK = "{Checks: '-*,bugprone-unused-raii'}"


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    # Of the largest single process.
    megabytes: float
    log: str


def measure(command: list[str], folder: Path) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=log)
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - start
        log.seek(0)
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, log.read())


class Bench:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.arguments, self.scratch = arguments, scratch

    def tensorlift(self, folder: Path, *options: str) -> Run:
        shared = [f"-j{self.arguments.jobs}", f"--cache-dir={self.scratch / 'cache'}"]
        command = [self.arguments.program, *options, *shared, "--", *self.arguments.flags]
        run = measure(command, folder)
        if "Analysed" not in run.log or "error: " in run.log:
            raise SystemExit(f"{run.log[-2000:]}\nThe run failed, so its time means nothing.")
        return run

    def copy(self, source: Path, name: str) -> Path:
        return Path(shutil.copytree(source, self.scratch / name, symlinks=True))

    def clang_tidy(self, folder: Path, log: str) -> tuple[Run, list[str]]:
        """Takes the first command that tensorlift printed for each file."""
        commands: dict[str, list[str]] = {}
        for words in (shlex.split(line) for line in log.splitlines() if line.startswith("clang ")):
            commands.setdefault(words[-1], words)
        database = [{"directory": "/", "file": f, "arguments": c} for f, c in commands.items()]
        # Where tensorlift will not take it for the project's own.
        home = self.scratch / "peer"
        home.mkdir()
        (home / "compile_commands.json").write_text(json.dumps(database))
        options = ["-quiet", f"-j{self.arguments.jobs}", f"-config={ONE_CHECK}"]
        return measure(["run-clang-tidy", "-p", str(home), *options], folder), [*commands]

    def compare(self, source: Path) -> None:
        first = self.copy(source, "first")
        runs = {"Empty cache": self.tensorlift(first, "check", "--verbose")}
        peer, files = self.clang_tidy(first, runs["Empty cache"].log)
        runs["Nothing changed"] = self.tensorlift(first, "check")
        with open(files[0], "a") as changed:
            changed.write("\n// Changed.\n")
        runs["One file changed"] = self.tensorlift(first, "check")
        if not self.arguments.cold_only:
            runs["New project"] = self.tensorlift(self.copy(source, "second"), "check")
            runs["New project, `fix`"] = self.tensorlift(self.copy(source, "third"), "fix")
        if shutil.which("ast-grep"):
            pattern = ["ast-grep", "run", "--lang=cpp", "--pattern=$T.type()"]
            runs["ast-grep"] = measure([*pattern, f"-j{self.arguments.jobs}", *files], first)
        print(f"{len(files)} files, {self.arguments.jobs} jobs\n")
        print(
            "| Case | Seconds | CPU seconds | Peak MB | Against clang-tidy |\n" + "|---" * 5 + "|"
        )
        for name, run in {"clang-tidy": peer, **runs}.items():
            print(f"{row(name, run)} {peer.seconds / run.seconds:.1f}x |")

    def scale(self, counts: list[int]) -> None:
        print("| Units | Seconds | CPU seconds | Peak MB | Growth |\n" + "|---" * 5 + "|")
        runs = []
        for count in counts:
            projects.many_units(self.scratch / str(count), count)
            runs.append(self.tensorlift(self.scratch / str(count), "check", "--torch=none"))
            print(f"{row(str(count), runs[-1])} {runs[-1].seconds / runs[0].seconds:.1f}x |")


def row(name: str, run: Run) -> str:
    return f"| {name} | {run.seconds:.2f} | {run.cpu_seconds:.2f} | {run.megabytes:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="default: a generated extension")
    parser.add_argument("--units", nargs="+", type=int, help="time generated trees of these sizes")
    parser.add_argument("--cold-only", action="store_true", help="leave out the new project")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for the compiler")
    parser.add_argument("--jobs", "-j", type=int, default=os.cpu_count())
    parser.add_argument("--program", default=Path(__file__).parents[2] / "build/bin/tensorlift")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        if arguments.units:
            bench.scale(arguments.units)
        elif arguments.folder:
            bench.compare(arguments.folder)
        else:
            projects.extension(Path(scratch, "generated"))
            bench.compare(Path(scratch, "generated"))


if __name__ == "__main__":
    main()
