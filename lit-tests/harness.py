"""What every lit test does. A test is a set of files for split-file, with its expected edits marked:

    int rank = t.«ndim|dim»();

%prepare             lays the files out in %t as they are before, and beside it as they should be after
%status N COMMAND    runs the command and expects this exit status
%fix [OPTIONS] ARGS  runs `tensorlift fix ARGS` and expects exactly the marked edits. It also checks
                     that --diff gives the same bytes, that the result compiles, and that a second
                     run changes nothing. After status 0, the result has to compile without the old
                     names too. Its options:
  --exit=N           the status to expect (0)
  --keeps-old-names  the result still needs old names in spite of status 0, as after a suppression
  --broken=FILE      a source that is not meant to compile
  --cflag=FLAG       a flag for the compile check only

In a file, ␍ stands for a carriage return and ‹E9› for a byte; ␄ ends it without a newline. A file
that is renamed has the mark in its name: `//--- include/«old|new».h`.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

EDIT = re.compile("«([^«»|]*)\\|([^«»]*)»")
SOURCES = {".c", ".cc", ".cpp", ".cu"}
BEFORE, AFTER = 1, 2


def pick(text, side):
    return EDIT.sub(lambda edit: edit.group(side), text)


def to_bytes(text, side):
    text = pick(text, side).replace("␍", "\r").split("␄")[0]
    return re.sub("‹([0-9A-F]{2})›".encode(), lambda byte: bytes([int(byte[1], 16)]), text.encode())


def prepare(test, folder):
    before, after, marked = Path(folder), Path(folder + ".expected"), Path(folder + ".marked")
    subprocess.run(["chmod", "-fR", "u+w", before], check=False)
    for stale in (before, after, marked):
        shutil.rmtree(stale, ignore_errors=True)
        stale.mkdir(parents=True)
    if "\n//--- " in Path(test).read_text():
        subprocess.run(["split-file", test, marked], check=True)
    for file in filter(Path.is_file, marked.rglob("*")):
        for root, side in ((before, BEFORE), (after, AFTER)):
            path = root / pick(str(file.relative_to(marked)), side)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(to_bytes(file.read_text(), side))


def snapshot(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in sorted(Path(folder).rglob("*"))
        if path.is_file() and ".git" not in path.parts[len(Path(folder).parts) :]
    }


def expect_same(actual, expected, what):
    for name in expected.keys() | actual.keys():
        if actual.get(name) != expected.get(name):
            shown = actual.get(name, b"(missing)").decode(errors="replace")
            sys.exit(f"{what}: {name} is\n{shown}")


def run(command, status):
    result = subprocess.run(command, capture_output=True, check=False)
    if status is not None and result.returncode != status:
        output = (result.stdout + result.stderr).decode(errors="replace")
        sys.exit(f"{output}\n{command} ended with {result.returncode}, not {status}")
    return result


def torch_flags():
    include = Path(sysconfig.get_path("purelib"), "torch/include")
    if not (include / "ATen").exists():
        include = Path(sys.prefix, "include")
    folders = [include, include / "torch/csrc/api/include", sysconfig.get_path("include")]
    return ["-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE", "-DTORCH_EXTENSION_NAME=extension"] + [
        flag for folder in folders for flag in ("-isystem", str(folder))
    ]


def compile_sources(flags, broken):
    for source in sorted(Path().rglob("*")):
        if source.suffix not in SOURCES or str(source) in broken:
            continue
        if source.suffix == ".cu":
            command = ["nvcc", "-std=c++20", "--expt-relaxed-constexpr", "-arch=sm_75"]
        else:
            command = [os.environ["TEST_CXX"], "-std=c++20", "-xc++"]
        cache = ["ccache"] if shutil.which("ccache") else []
        run([*cache, *command, *flags, "-c", source, "-o", f"{Path.cwd()}.o"], 0)


def fix(arguments):
    options = {"--exit": [], "--broken": [], "--cflag": [], "--keeps-old-names": []}
    while arguments and arguments[0].split("=")[0] in options:
        name, _, value = arguments.pop(0).partition("=")
        options[name].append(value)
    status = int(options["--exit"][0]) if options["--exit"] else 0
    here = Path.cwd()
    before = snapshot(here)

    patch = run(["tensorlift", "fix", "--diff", *arguments], None).stdout
    expect_same(snapshot(here), before, "--diff wrote")
    patched = Path(f"{here}.patched")
    shutil.rmtree(patched, ignore_errors=True)
    shutil.copytree(here, patched, symlinks=True)

    result = run(["tensorlift", "fix", *arguments], status)
    sys.stdout.buffer.write(result.stdout + result.stderr)
    after = snapshot(here)
    expected = snapshot(f"{here}.expected")
    linked = {name for name in after if (here / name).is_symlink()}
    renamed = {pick(name, BEFORE) for name in snapshot(f"{here}.marked") if EDIT.search(name)}
    kept = {name: text for name, text in before.items() if name not in renamed}
    expect_same(after, {**kept, **{n: after[n] for n in linked}, **expected}, "wrong result")

    if patch:
        outside_any_repository = {**os.environ, "GIT_CEILING_DIRECTORIES": str(patched.parent)}
        apply = ["git", "apply", "--whitespace=nowarn"]
        subprocess.run(apply, input=patch, cwd=patched, env=outside_any_repository, check=True)
    expect_same(snapshot(patched), after, "the patch differs from the fix")

    flags = arguments[arguments.index("--") + 1 :] if "--" in arguments else []
    flags += options["--cflag"] + ([] if "none" in arguments else torch_flags())
    if status == 0 and not options["--keeps-old-names"]:
        flags += ["-DACME_NO_LEGACY", "-Werror=deprecated-declarations"]
    compile_sources(flags, options["--broken"])

    run(["tensorlift", "fix", *arguments], status)
    expect_same(snapshot(here), after, "a second run made a change")


def main(command, *arguments):
    if command == "prepare":
        prepare(*arguments)
    elif command == "status":
        result = run(arguments[1:], int(arguments[0]))
        sys.stdout.buffer.write(result.stdout + result.stderr)
    else:
        fix(list(arguments))


main(*sys.argv[1:])
