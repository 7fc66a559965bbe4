"""What `import torch.utils.ffi` gives under `tensorlift exec`: the builder of C extensions.

The sources stay C. They are linked with compat/th/library, so the module needs neither cffi nor
tensorlift afterwards.
"""

from __future__ import annotations

import hashlib
import os
import runpy
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import setuptools
import tensorlift_binding
import torch
from setuptools.command.build_ext import build_ext
from torch.utils import cpp_extension

TH = Path(__file__).resolve().parent.parent
INCLUDES = [f"-I{TH / 'include' / folder}" for folder in ("", "TH", "THC")]
LOADER = "import torch  # Loads the libraries that the module needs.\n\nfrom .{} import *\n"


def words(variable: str, default: str = "") -> list[str]:
    return shlex.split(os.environ.get(variable, default))


def run(command: Sequence[object], verbose: bool) -> None:
    arguments = [str(word) for word in command]
    if verbose:
        print(shlex.join(arguments), flush=True)
    if status := subprocess.run(arguments, check=False).returncode:
        raise RuntimeError(f"this command ended with status {status}: {shlex.join(arguments)}")


def cuda_home() -> str:
    if not torch.version.cuda or not cpp_extension.CUDA_HOME:
        raise RuntimeError("with_cuda needs a CUDA build of PyTorch and a toolkit; set CUDA_HOME")
    return str(cpp_extension.CUDA_HOME)


def library_object(name: str, flags: Sequence[str], verbose: bool) -> Path:
    """Compiles a file of the library, once for all the extensions that are built on this PyTorch."""
    folders = [*cpp_extension.include_paths(), sysconfig.get_path("include")]
    command = [
        *words("CXX", "c++"),
        *("-std=c++17", "-O1", "-fPIC", "-w", "-DTENSORLIFT_LEGACY_QUIET", f"-I{TH / 'include'}"),
        f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}",
        *(f"-isystem{folder}" for folder in folders),
        *flags,
        *words("CXXFLAGS"),
    ]
    # The compiler wrappers choose the headers by this.
    abi = os.environ.get("TENSORLIFT_EXEC_ABI")
    key = hashlib.sha256(repr((name, command, abi, torch.__version__, sys.version)).encode())
    headers = [*TH.parent.glob("legacy/*/*/th*"), *TH.parent.glob("stable/include/**/*.h")]
    for source in sorted([*TH.rglob("*.h"), *TH.rglob("*.cpp"), *headers]):
        key.update(source.read_bytes())
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tensorlift", "th")
    result = cache / f"{key.hexdigest()[:16]}.o"
    if not result.exists():
        cache.mkdir(parents=True, exist_ok=True)
        # Another build may be making it too, so it appears whole.
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            run([*command, "-c", TH / "library" / name, "-o", f"{folder}/new.o"], verbose)
            os.replace(f"{folder}/new.o", result)
    return result


class Extension(setuptools.Extension):  # type: ignore[misc]
    """Takes the other arguments of `create_extension` as cffi did, which is as setuptools does."""

    def __init__(
        self, name: str, output: Path, headers: str, with_cuda: bool, verbose: bool, **options: Any
    ) -> None:
        self.suffix = options.pop("source_extension", ".c")
        super().__init__(name, **options)
        self.output, self.headers, self.with_cuda, self.verbose = (
            output,
            headers,
            with_cuda,
            verbose,
        )

    def build(self) -> None:
        self.build_as(self.output)

    def build_as(self, output: Path) -> None:
        cuda = [f"-isystem{cuda_home()}/include"] if self.with_cuda else []
        with tempfile.TemporaryDirectory() as folder:
            binding = Path(folder, "binding" + self.suffix)
            text = tensorlift_binding.generate(self.output.stem, self.headers, self.with_cuda)
            binding.write_text(text, encoding="latin-1")
            objects = []
            for number, source in enumerate([*self.sources, binding]):
                objects.append(Path(folder, f"{number}.o"))
                run([*self.compiler(source), *cuda, "-c", source, "-o", objects[-1]], self.verbose)
            flags = [*cuda, "-DTENSORLIFT_TH_CUDA"] if self.with_cuda else []
            objects.append(library_object("Functions.cpp", flags, self.verbose))
            objects.append(library_object("Binding.cpp", [], self.verbose))
            output.parent.mkdir(parents=True, exist_ok=True)
            linker = [*words("CXX", "c++"), "-shared", "-Wl,-Bsymbolic", *words("LDFLAGS")]
            run([*linker, *objects, *self.link_flags(), "-o", output], self.verbose)

    def compiler(self, source: object) -> list[str]:
        is_c = str(source).endswith(".c")
        return [
            *(words("CC", "cc") if is_c else words("CXX", "c++")),
            # Errors are exceptions, which pass through the C code.
            *("-O2", "-DNDEBUG", "-fwrapv", "-fPIC", "-fexceptions", "-DTENSORLIFT_LEGACY_QUIET"),
            # The compilers of the time read C so, and only warned of these.
            *(("-std=gnu11", "-fcommon") if is_c and "++" not in os.environ.get("CC", "") else ()),
            *(f"-Wno-error={name}" for name in LENIENT if is_c),
            # The compat layer restores these only for C++.
            *(
                f"-DcudaThread{old}=cudaDevice{new}"
                for old, new in RENAMED
                if is_c and self.with_cuda
            ),
            *INCLUDES,
            *(f"-I{folder}" for folder in (*self.include_dirs, sysconfig.get_path("include"))),
            *(f"-D{name}" + ("" if to is None else f"={to}") for name, to in self.define_macros),
            *(f"-U{name}" for name in self.undef_macros),
            *words("CFLAGS"),
            *self.extra_compile_args,
        ]

    def link_flags(self) -> list[str]:
        folders = [*self.library_dirs, *cpp_extension.library_paths()]
        libraries = [*self.libraries, "c10", "torch_cpu", "torch_python"]
        if self.with_cuda:
            folders += [f"{cuda_home()}/lib64", f"{cuda_home()}/lib"]
            libraries += ["c10_cuda", "torch_cuda", "cudart"]
        return [
            *self.extra_objects,
            *(f"-L{folder}" for folder in folders),
            *(f"-Wl,-rpath,{folder}" for folder in self.runtime_library_dirs),
            *(f"-l{name}" for name in libraries),
            *self.extra_link_args,
        ]


LENIENT = ("incompatible-pointer-types", "implicit-function-declaration", "int-conversion")
RENAMED = (("Synchronize", "Synchronize"), ("Exit", "Reset"))


def create_extension(
    name: str,
    headers: str | Sequence[str],
    sources: Sequence[str],
    verbose: bool = True,
    with_cuda: bool = False,
    package: bool = False,
    relative_to: str = ".",
    **options: Any,
) -> Extension:
    """Writes the package `name`, and gives what builds the module in it. `package` has no effect."""
    folder = base = Path(os.path.abspath(os.path.dirname(relative_to)))
    parts = name.strip(".").split(".")
    for part in parts:
        folder /= part
        folder.mkdir(exist_ok=True)
        (folder / "__init__.py").touch()
    module = "_" + parts[-1]
    (folder / "__init__.py").write_text(LOADER.format(module))
    paths = [headers] if isinstance(headers, str) else headers
    return Extension(
        ".".join([*parts, module]),
        folder / f"{module}.so",
        "\n".join(
            (base / p).read_bytes().removeprefix(b"\xef\xbb\xbf").decode("latin-1") for p in paths
        ),
        with_cuda,
        verbose,
        sources=[str(base / source) for source in sources],
        **options,
    )


def _wrap_function(function: object, ffi: object) -> object:
    """Old loaders import this, and then fail on the module, until a build replaces both."""
    return function


class BuildExt(build_ext):  # type: ignore[misc]
    def build_extension(self, ext: setuptools.Extension) -> None:
        if isinstance(ext, Extension):
            ext.build_as(Path(self.get_ext_fullpath(ext.name)))
        else:
            super().build_extension(ext)


def adopt_cffi_modules(attributes: dict[str, Any]) -> dict[str, Any]:
    """Turns `setup(cffi_modules=["build.py:ffi"])` into `ext_modules`, if they are ours."""
    given = attributes.get("cffi_modules") or []
    specs = [spec.rsplit(":", 1) for spec in ([given] if isinstance(given, str) else given)]
    if not specs or not all(b"create_extension" in Path(path).read_bytes() for path, _ in specs):
        return attributes
    ours = [runpy.run_path(path)[variable] for path, variable in specs]
    attributes = {key: value for key, value in attributes.items() if key != "cffi_modules"}
    attributes["ext_modules"] = [*attributes.get("ext_modules", []), *ours]
    attributes["cmdclass"] = {**attributes.get("cmdclass", {}), "build_ext": BuildExt}
    return attributes


def initialize_distribution(self: Any, attrs: dict[str, Any] | None = None) -> None:
    initialize_plain_distribution(self, adopt_cffi_modules(attrs or {}))


# setup.py has imported `setup` by now, so it is too late to replace that.
initialize_plain_distribution = setuptools.Distribution.__init__
setuptools.Distribution.__init__ = initialize_distribution
