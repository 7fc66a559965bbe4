"""Times tensorlift beside clang-tidy with one check, on the same files and commands.

Times are CPU seconds, user and system, of each command with all its children.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import projects

ONE_CHECK = "{Checks: '-*,bugprone-unused-raii'}"
SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".cu"}
BROKEN_CODE = b"#include <absent/library.h>\nabsent::Handle absent_handle;\n"


@dataclass
class Run:
    seconds: float
    # Of the largest single process.
    megabytes: float
    log: str = ""


def total(runs: list[Run]) -> Run:
    return Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs))


def measure(command: list[str], folder: Path) -> Run:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=log)
        usage = os.wait4(process.pid, 0)[2]
        log.seek(0)
        return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, log.read())


def commands_in(log: str) -> dict[str, list[str]]:
    """The first command that tensorlift printed for each source file."""
    commands: dict[str, list[str]] = {}
    for words in (shlex.split(line) for line in log.splitlines() if line.startswith("clang ")):
        if Path(words[-1]).suffix in SOURCE_SUFFIXES:
            commands.setdefault(words[-1], words)
    return commands


class Bench:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.arguments, self.scratch, self.cache = arguments, scratch, scratch / "cache"

    def tensorlift(self, folder: Path, *options: str) -> Run:
        shared = [f"-j{self.arguments.jobs}", f"--cache-dir={self.cache}", *self.arguments.options]
        command = [self.arguments.program, *options, *shared, "--", *self.arguments.flags]
        run = measure(command, folder)
        if "Analysed" not in run.log:
            raise SystemExit(f"{run.log[-2000:]}\nThe run failed, so its time means nothing.")
        return run

    def copy(self, source: Path) -> Path:
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        return Path(shutil.copytree(source, home / source.name, symlinks=True))

    def clang_tidy(self, log: str) -> Run | None:
        if self.arguments.alone:
            return None
        commands = commands_in(log).items()
        database = [{"directory": "/", "file": f, "arguments": c} for f, c in commands]
        # Where tensorlift will not take it for the project's own.
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        (home / "compile_commands.json").write_text(json.dumps(database))
        options = ["-quiet", f"-j{self.arguments.jobs}", f"-config={ONE_CHECK}"]
        return measure(["run-clang-tidy", "-p", str(home), *options], home)

    def report(self, case: str, run: Run, peer: Run | None) -> None:
        against = f"{peer.seconds:.1f} | {peer.seconds / run.seconds:.1f}x" if peer else " | "
        cache = sum(entry.stat().st_size for entry in self.cache.iterdir()) / 2**20
        print(f"| {case} | {run.seconds:.2f} | {against} | {run.megabytes:.0f} | {cache:.0f} |")

    def check(self, source: Path) -> None:
        folder = self.copy(source)
        cold = self.tensorlift(folder, "check", "--verbose")
        peer = self.clang_tidy(cold.log)
        self.report("`check`, empty cache", cold, peer)
        self.report("Nothing changed", self.tensorlift(folder, "check"), peer)
        with open(next(iter(commands_in(cold.log))), "a") as changed:
            changed.write("\n// Changed.\n")
        self.report("One file changed", self.tensorlift(folder, "check"), peer)

    def fix(self, sources: list[Path]) -> None:
        runs: list[Run] = []
        peers: list[Run] = []
        for source in sources:
            run = self.tensorlift(self.copy(source), "fix", "--diff", "--verbose")
            peer = self.clang_tidy(run.log)
            self.report(f"`fix` {source.name}, {'next' if runs else 'empty cache'}", run, peer)
            runs.append(run)
            peers += [peer] if peer else []
        self.report("All of them", total(runs), total(peers) if peers else None)

    def broken(self, source: Path) -> None:
        """Compares `fix` on a project and on copies that need an absent library."""
        self.tensorlift(self.copy(source), "fix", "--diff")
        for case, before, after in [
            ("It parses", b"", b""),
            ("Errors at the end of each file", b"", BROKEN_CODE),
            ("Errors before each file's includes", BROKEN_CODE, b""),
        ]:
            folder = self.copy(source)
            for path in folder.rglob("*"):
                if path.suffix in SOURCE_SUFFIXES:
                    path.write_bytes(before + path.read_bytes() + b"\n" + after)
            self.report(case, self.tensorlift(folder, "fix", "--diff"), None)

    def scale(self, counts: list[int]) -> None:
        for count in counts:
            projects.many_units(self.scratch / str(count), count)
            run = self.tensorlift(self.scratch / str(count), "check", "--torch=none")
            self.report(f"{count} units", run, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    cases = parser.add_mutually_exclusive_group()
    cases.add_argument("--check", type=Path, help="default: a generated extension")
    cases.add_argument(
        "--fix", nargs="*", type=Path, help="projects to fix in turn; default: two generated"
    )
    cases.add_argument("--broken", type=Path, help="a project to time with and without errors")
    cases.add_argument("--units", nargs="+", type=int, help="time generated trees of these sizes")
    parser.add_argument("--alone", action="store_true", help="leave out clang-tidy")
    parser.add_argument("--options", type=shlex.split, default=[], help="for tensorlift")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for the compiler")
    parser.add_argument("--jobs", "-j", type=int, default=os.cpu_count())
    parser.add_argument("--program", default=Path(__file__).parents[2] / "build/bin/tensorlift")
    arguments = parser.parse_args()
    print("| Case | CPU seconds | clang-tidy | Faster by | Peak MB | Cache MB |")
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        if arguments.units:
            bench.scale(arguments.units)
        elif arguments.fix:
            bench.fix([folder.resolve() for folder in arguments.fix])
        elif arguments.fix is not None:
            folders = [Path(scratch, name) for name in ("first", "second")]
            for folder, openings in zip(folders, projects.OPENINGS, strict=True):
                projects.thc_extension(folder, openings)
            bench.fix(folders)
        elif arguments.broken:
            bench.broken(arguments.broken.resolve())
        elif arguments.check:
            bench.check(arguments.check.resolve())
        else:
            projects.extension(Path(scratch, "generated"))
            bench.check(Path(scratch, "generated"))


if __name__ == "__main__":
    main()
