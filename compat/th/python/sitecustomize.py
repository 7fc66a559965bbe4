"""Brings back torch.utils.ffi. `tensorlift exec` puts this folder first on PYTHONPATH."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType

HERE = os.path.dirname(__file__)


class Finder:
    """Comes before the other finders, since some releases have a module that only raises."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "torch.utils.ffi":
            return spec_from_file_location(name, os.path.join(HERE, "tensorlift_ffi.py"))
        if name == "setuptools" and setup_names_cffi_modules():
            return followed_by_builder(PathFinder.find_spec(name, path))
        return None


def setup_names_cffi_modules() -> bool:
    if not os.path.isfile("setup.py"):
        return False
    with open("setup.py", "rb") as script:
        return b"cffi_modules" in script.read()


def followed_by_builder(spec: ModuleSpec | None) -> ModuleSpec | None:
    """The builder has to be there before `setup()` hands its `cffi_modules` to cffi."""
    if spec and spec.loader:
        execute = spec.loader.exec_module

        def execute_both(module: ModuleType) -> None:
            execute(module)
            if PathFinder.find_spec("torch"):
                import_module("torch.utils.ffi")

        spec.loader.exec_module = execute_both  # type: ignore[method-assign]
    return spec


def run_hidden_sitecustomize() -> None:
    others = [folder for folder in sys.path if not os.path.isfile(f"{folder}/tensorlift_ffi.py")]
    spec = PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        sys.modules["sitecustomize"] = module = module_from_spec(spec)
        spec.loader.exec_module(module)


sys.meta_path.insert(0, Finder)
run_hidden_sitecustomize()
