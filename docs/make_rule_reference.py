"""Prints docs/rules.md from the packs of the tensorlift that is on the path."""

import json
import subprocess
from itertools import groupby
from typing import Any

INTRODUCTION = """\
# Built-in rules

This page lists every old API that tensorlift knows. To look up one name, and see an example of its
port, run a command such as `tensorlift rules AT_CHECK`.

In the tables, `$x` stands for any expression, and `$rest...` for the remaining arguments of a call.
A rule with nothing under "New" removes the old code or only reports it. An edit marked "Unsafe" is
made only with `--unsafe-fixes`, and a rule marked "Opt-in" or "Advice" is off until `--enable`
names it.

The page is the output of `python docs/make_rule_reference.py`."""


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def row(rule: dict[str, Any]) -> str:
    notes = ["Unsafe."] if "unsafe" in rule["traits"] else []
    if "off by default" in rule["traits"]:
        notes.append("Advice." if "advice" in rule["traits"] else "Opt-in.")
    notes.append(rule["why"])
    if rule["since"]:
        notes.append(f"Needs {rule['library']} {rule['since']}.")
    if rule["advice"]:
        notes.append(f"By hand: {rule['advice']}.")
    prose = " ".join(notes).replace("<", "\\<").replace("*", "\\*").replace("__", "\\_\\_")
    cells = [code(rule["id"]), code(rule["old"]), code(rule["new"]), prose]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def main() -> None:
    print(INTRODUCTION)
    rules = json.loads(subprocess.check_output(["tensorlift", "rules", "--json"]))
    for pack, members in groupby(rules, lambda rule: rule["id"].split("/")[0]):
        print(f"\n## {pack}\n\n| Rule | Old | New | Why |\n|---|---|---|---|")
        for rule in members:
            print(row(rule))


if __name__ == "__main__":
    main()
