"""Prints docs/rules.md from the packs in rules/."""

from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

SUBJECTS = [
    "method",
    "function",
    "type",
    "field",
    "constant",
    "namespace",
    "macro",
    "header",
    "match",
    "prefix",
    "build",
]
TRAITS = {"unsafe": "Unsafe.", "opt_in": "Opt-in.", "advisory": "Advice."}

INTRODUCTION = """\
# Rule reference

`tensorlift rules ID` prints a rule with its examples. *Unsafe* fixes need `--unsafe-fixes`;
*opt-in* rules and *advice* need `--enable`. This page is the output of
`python docs/make_rule_reference.py`."""


def code(text: str | list[str]) -> str:
    return ", ".join(f"`{item}`" for item in ([text] if isinstance(text, str) else text))


def row(pack: str, rule: dict[str, Any]) -> str:
    old = next(rule[key] for key in SUBJECTS if key in rule)
    new = rule.get("rename", rule.get("replace", []))
    if "append" in rule:
        new += "()" + rule["append"]
    notes = [text for key, text in TRAITS.items() if rule.get(key)] + [rule["why"]]
    if "since" in rule:
        notes.append(f"Needs PyTorch {rule['since']}.")
    if "advice" in rule:
        notes.append(f"By hand: {rule['advice']}.")
    prose = " ".join(notes).replace("<", "\\<").replace("*", "\\*").replace("__", "\\_\\_")
    cells = [code(f"{pack}/{rule['id']}"), code(old), code(new), prose]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def main() -> None:
    print(INTRODUCTION)
    for path in sorted((Path(__file__).parent.parent / "rules").glob("*.yaml")):
        pack = yaml.safe_load(path.read_text())
        print(f"\n## {pack['pack']}\n\n| Rule | Old | New | Why |\n|---|---|---|---|")
        for rule in pack["rules"]:
            print(row(pack["pack"], rule))


if __name__ == "__main__":
    main()
