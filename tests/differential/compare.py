"""Runs generated programs before and after `tensorlift fix`, under ASan and UBSan.

The status is 1 if any program prints something else afterwards, or if too few were edited.
"""

import argparse
import concurrent.futures
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

import programs

HERE = pathlib.Path(__file__).resolve().parent
FLAGS = ["-std=c++20", "-isystem", str(HERE / "include")]
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# A wrong edit should show in its own program, and not stop the build of all.
LENIENT = ["-w", "-Wno-address-of-temporary"]
# Many programs share a source, since its headers take most of the time.
BATCH = 500


def call(command, folder, statuses=(0,)):
    # Symbols for a report that nobody reads would take longer than all else.
    options = {"ASAN_OPTIONS": "symbolize=0", "UBSAN_OPTIONS": "symbolize=0"}
    done = subprocess.run(
        command,
        cwd=folder,
        check=False,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | options,
    )
    if done.returncode not in statuses:
        sys.exit(
            f"{' '.join(command)} gave {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[:5000]}"
        )
    return done.stdout


def outputs(options, folder):
    """What each program prints, by its number."""
    compile = [options.tensorlift, "compile", "--torch", "none", "--", options.cxx]
    call([*compile, *FLAGS, *SANITIZE, *LENIENT, "main.cpp", "-o", "../programs"], folder)
    parts = re.split(r"^== (\d+)\n", call(["../programs"], folder), flags=re.MULTILINE)
    return dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))


def compare(options, numbers):
    """For each program that is valid to begin with: whether it was edited, and how it differs."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = pathlib.Path(scratch) / "project"
        folder.mkdir()
        shutil.copy(HERE / "support.h", folder)
        (folder / "main.cpp").write_text(programs.source(numbers))
        rules = ["--rules", str(HERE / "kit.yaml")]
        if own := programs.own_rules(numbers):
            (folder / "own.yaml").write_text(own)
            rules += ["--rules", "own.yaml"]

        before = outputs(options, folder)
        call(
            [options.tensorlift, "fix", "--torch", "none", *rules, ".", "--", *FLAGS],
            folder,
            (0, 1),
        )
        after = outputs(options, folder)
        text = (folder / "main.cpp").read_text()

    results = []
    # A program that divides by zero, say, has no meaning to keep.
    for number in (n for n in numbers if "CRASHED" not in before[n]):
        old = programs.program(number)
        new = re.search(rf"namespace p{number} {{.*?// p{number}\n", text, re.DOTALL)[0]
        report = f"{old}printed\n{before[number]}and\n{new}prints\n{after[number]}"
        results.append((old != new, report if before[number] != after[number] else None))
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tensorlift", default="tensorlift")
    parser.add_argument("--cxx", default=os.environ.get("TEST_CXX", "c++"))
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--count", type=int, default=250)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    numbers = range(options.first, options.first + options.count)
    batches = [numbers[start : start + BATCH] for start in range(0, len(numbers), BATCH)]
    valid = edited = different = 0
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        for results in pool.map(lambda batch: compare(options, batch), batches):
            for was_edited, report in results:
                valid += 1
                edited += was_edited
                different += report is not None
                if report:
                    print(report, flush=True)
    print(f"{valid} valid programs, {edited} edited, {different} with a different result")
    # Leaving everything to the user would also show no difference.
    return different != 0 or edited < options.count // 2


if __name__ == "__main__":
    sys.exit(main())
