"""Times how long `tensorlift server` takes to answer an edit, once the headers are cached."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "legacy-extension"
SUFFIXES = {".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp", ".py"}


class Client:
    def __init__(self, command: list[str], folder: Path) -> None:
        pipe = subprocess.PIPE
        self.server = subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe)
        lazy = {"dataSupport": True, "resolveSupport": {"properties": ["edit"]}}
        capabilities = {"textDocument": {"codeAction": lazy}}
        self.ask("initialize", {"rootUri": folder.as_uri(), "capabilities": capabilities})

    def tell(self, method: str, params: Any, **fields: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(length))

    def ask(self, method: str, params: Any) -> Any:
        self.tell(method, params, id=1)
        while "id" not in (message := self.receive()):
            pass
        return message.get("result")

    def diagnostics(self, version: int) -> list[Any]:
        while (params := self.receive()["params"]).get("version") != version:
            pass
        return list(params["diagnostics"])

    def clocks(self) -> tuple[float, float]:
        """Wall time, and the CPU time of the server and of all the processes that it has reaped."""
        fields = Path(f"/proc/{self.server.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return time.perf_counter(), sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    def wait_until_idle(self) -> None:
        children = Path(f"/proc/{self.server.pid}/task/{self.server.pid}/children")
        time.sleep(0.05)
        while children.read_text():
            time.sleep(0.05)

    def since(self, start: tuple[float, float]) -> tuple[float, float]:
        wall, cpu = self.clocks()
        return wall - start[0], cpu - start[1]


def cell(times: list[tuple[float, float]]) -> str:
    if not times:
        return ""
    wall, cpu = (statistics.median(column) for column in zip(*times, strict=True))
    return f"{wall:.2f} ({cpu:.2f})"


def measure(client: Client, file: Path, edits: int) -> list[str]:
    text, name = file.read_text(), {"uri": file.as_uri()}
    start = client.clocks()
    item = {**name, "version": 0, "languageId": "", "text": text}
    client.tell("textDocument/didOpen", {"textDocument": item})
    first = client.diagnostics(0)
    opening = client.since(start)
    for diagnostic in first:
        if diagnostic["code"] == "tensorlift/not-analysed":
            raise SystemExit(
                f"{diagnostic['message']}\nThe analysis failed, so its time means nothing."
            )

    start = client.clocks()
    client.wait_until_idle()
    warm_up = client.since(start)

    times = []
    for version in range(1, edits + 1):
        # The cache has seen none of these texts.
        line = (
            f"edit_{time.time_ns()} = 0"
            if file.suffix == ".py"
            else f"extern int edit_{time.time_ns()};"
        )
        change = {"text": f"{text}\n{line}\n"}
        start = client.clocks()
        client.tell(
            "textDocument/didChange",
            {"textDocument": {**name, "version": version}, "contentChanges": [change]},
        )
        found = client.diagnostics(version)
        times.append(client.since(start))
        assert found == first, "an edit at the end has changed the findings"

    fixes = []
    for diagnostic in first[:1]:
        place = {"textDocument": name, "range": diagnostic["range"], "context": {"diagnostics": []}}
        action = client.ask("textDocument/codeAction", place)[0]
        start = client.clocks()
        if action.get("isPreferred") and client.ask("codeAction/resolve", action):
            fixes.append(client.since(start))
    client.tell("textDocument/didClose", {"textDocument": name})
    return [str(len(first)), *map(cell, [[opening], [warm_up], times, [max(times)], fixes])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, all in the project")
    parser.add_argument("--project", type=Path, default=EXAMPLE)
    program = Path(__file__).parents[2] / "build/bin/tensorlift"
    parser.add_argument("--program", type=os.path.abspath, default=str(program))
    parser.add_argument("--edits", type=int, default=9)
    parser.add_argument("--cache", help="a cache to keep; by default the first file finds none")
    arguments = parser.parse_args()
    project = arguments.project.resolve()
    files = arguments.files or sorted(f for f in project.rglob("*") if f.suffix in SUFFIXES)

    print("Seconds of wall time, and of CPU time in brackets.\n")
    print("| File | Findings | Opening | Warm-up | Median edit | Slowest edit | One fix |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        cache = f"--cache-dir={arguments.cache or scratch}"
        client = Client([arguments.program, "server", cache], project)
        for file in (project / name for name in files):
            cells = measure(client, file, arguments.edits)
            print(f"| {file.relative_to(project)} | {' | '.join(cells)} |", flush=True)
        client.ask("shutdown", None)
        client.tell("exit", None)
        client.server.wait()


if __name__ == "__main__":
    main()
