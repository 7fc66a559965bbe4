"""Generates the operators of the stable back end from the schemas of the installed PyTorch.

generate.py FOLDER SOURCE...   writes headers and operators.tsv under FOLDER, and shares the
                               bodies out among the SOURCE files
generate.py --print-input      prints the file of schemas, or fails if PyTorch is too old
"""

import sys
from pathlib import Path

from operators import CHANGES, RELEASE, SCHEMAS, Operator, read_lists, read_operators, release_name
from signatures import FACTORY, FUNCTION, METHOD, Function, descriptor, functions_of, short_forms_of

NOTICE = f"// Generated from the schemas of PyTorch {release_name(RELEASE)}.\n"
DECLARATION_FILES = {FUNCTION: "functions.inc", METHOD: "methods.inc", FACTORY: "factories.inc"}
COLUMNS = ("function", "parameters", "operator", "route", "python_when", "oldest", "newest")

SOURCE_PREAMBLE = """#include "Operator.h"

#include <ATen/Functions.h>

using at::Tensor;
using namespace tensorlift::stable;

namespace torch {
inline namespace stable_abi {
#include <tensorlift/stable/factories.inc>
}
}
"""


def write(path: Path, text: str) -> None:
    """Leaves a file alone if it is up to date, so that nothing is rebuilt for it."""
    if not path.is_file() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def route_row(operator: Operator, function: Function) -> str:
    oldest, newest = operator.releases
    is_current = newest >= max(CHANGES)
    cells = (
        f"{function.scope}::{function.name}",
        ",".join(function.parameters) or "-",
        f"aten::{operator.name}",
        *operator.route,
        release_name(oldest),
        "-" if is_current else release_name(newest),
    )
    return "\t".join(cells)


def forwarding_headers(operators: list[Operator]) -> dict[str, str]:
    forwarding = read_lists("forwarding.txt")
    forwarding["ATen/ATen.h"] += {f"ATen/ops/{each.function.root_name}.h" for each in operators}
    return {
        header: f"#pragma once\n\n#include <{target}>\n"
        for target, headers in forwarding.items()
        for header in headers
    }


def write_headers(include: Path, headers: dict[str, str]) -> None:
    # One that is left from an earlier build could hide a header that has since been written.
    for path in include.rglob("*.*"):
        if path.relative_to(include).as_posix() not in headers:
            path.unlink()
    for name, text in headers.items():
        write(include / name, text)


def module_header(module: str, operators: list[Operator]) -> str:
    """<torch/fft.h>, in which `torch::fft::rfft` is `at::fft_rfft`."""
    functions = [each for operator in operators for each in short_forms_of(operator, module)]
    return (
        f"{NOTICE}#pragma once\n\n#include <torch/types.h>\n\n"
        f"namespace torch::{module} {{\ninline namespace stable_abi {{\n"
        + "\n".join(functions)
        + "\n}\n}\n"
    )


def version_header() -> str:
    """The release whose signatures the headers have, which need not be the one that runs."""
    major, minor = divmod(RELEASE, 100)
    return (
        f"{NOTICE}#pragma once\n\n"
        f"#define TORCH_VERSION_MAJOR {major}\n"
        f"#define TORCH_VERSION_MINOR {minor}\n"
        "#define TORCH_VERSION_PATCH 0\n"
        f'#define TORCH_VERSION "{major}.{minor}.0"\n'
    )


def generate(folder: Path, sources: list[Path]) -> None:
    operators = read_operators()
    declarations: dict[str, list[str]] = {scope: [] for scope in DECLARATION_FILES}
    bodies: list[list[str]] = [[] for _ in sources]
    routes = [f"# pytorch\t{release_name(RELEASE)}", "\t".join(COLUMNS)]

    for index, operator in enumerate(operators):
        variable = f"operator{index}"
        source = bodies[index * len(sources) // len(operators)]
        functions = list(functions_of(operator, variable))
        if functions:
            source.append(f"\nstatic constinit Operator {variable} = {descriptor(operator)};")
        for function in functions:
            declarations[function.scope].append(function.declaration)
            source.append(function.definition)
            routes.append(route_row(operator, function))

    headers = forwarding_headers(operators) | {"torch/version.h": version_header()}
    for scope, name in DECLARATION_FILES.items():
        headers[f"tensorlift/stable/{name}"] = NOTICE + "\n".join(declarations[scope]) + "\n"
    for module in "fft", "special":
        headers[f"torch/{module}.h"] = module_header(module, operators)
    write_headers(folder / "include", headers)
    for path, lines in zip(sources, bodies, strict=True):
        write(path, NOTICE + SOURCE_PREAMBLE + "\n".join(lines) + "\n")
    # Last and always, since the build takes its time for that of the run.
    (folder / "operators.tsv").write_text("\n".join(routes) + "\n")


def main(arguments: list[str]) -> None:
    if RELEASE < min(CHANGES):
        sys.exit(f"the stable back end needs PyTorch {release_name(min(CHANGES))} or later")
    if arguments == ["--print-input"]:
        print(SCHEMAS)
    elif len(arguments) >= 2:
        generate(Path(arguments[0]), [Path(source) for source in arguments[1:]])
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
