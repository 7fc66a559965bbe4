"""transcript.py PAGE runs the commands of each `console` block of the page, in a copy of examples/.

Each has to print the lines that follow it, in which `...` stands for any text, also of several
lines. Its status has to be 0, or the 1 with which tensorlift reports findings.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEPARATOR = "\f"


def run_block(page, block):
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    assert steps, f"{page} has a block with no command"

    shutil.rmtree("examples", ignore_errors=True)
    shutil.copytree(ROOT / "examples", "examples")
    script = "exec 2>&1\n" + "".join(
        f"{command}\nstatus=$?; printf '{SEPARATOR}%s{SEPARATOR}' $status; (exit $status)\n"
        for command, _ in steps
    )
    run = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=False)
    results = run.stdout.split(SEPARATOR)
    for (command, shown), printed, status in zip(steps, results[:-1:2], results[1::2], strict=True):
        lines = [re.escape(line) for line in shown.splitlines(keepends=True)]
        pattern = "".join(".*" if line == re.escape("...\n") else line for line in lines)
        pattern = pattern.replace(re.escape("..."), ".*")
        if status not in ("0", "1") or not re.fullmatch(pattern, printed, re.DOTALL):
            sys.exit(
                f"{page}: `{command}` ended with {status}, printing\n{printed}and not\n{shown}"
            )


page = Path(sys.argv[1])
blocks = re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
assert blocks, f"{page} has no worked example"
for block in blocks:
    run_block(page, block)
