rules:
  - id: ${id}-then-import
    for_each:
      - {id: load, function: load}
      - {id: load-inline, function: load_inline}
    python: torch.utils.cpp_extension.${function}
    loads_module: {name: name, unless: is_python_module}
    why: The module that it builds is returned, and no longer put in sys.modules.
    advice: use the module that ${function} returns, in place of importing it
    examples:
      - file: example.py
        before: |-
          import importlib
          from torch.utils.cpp_extension import ${function}
          ${function}("ops", sources)
          ops = importlib.import_module("ops")
        after: |-
          import importlib
          from torch.utils.cpp_extension import ${function}
          ops = ${function}("ops", sources)

  - id: ${id}-paths
    for_each:
      - {id: include}
      - {id: library}
    python: torch.utils.cpp_extension.${id}_paths
    flag: {name: cuda, position: 0, rename: device_type, if_true: '"cuda"', if_false: '"cpu"'}
    since: "2.6"
    why: The keyword raises an error, and True by position leaves out CUDA's folders in silence.
    examples:
      - file: setup.py
        before: |-
          from torch.utils import cpp_extension
          folders = cpp_extension.${id}_paths(cuda=True)
        after: |-
          from torch.utils import cpp_extension
          folders = cpp_extension.${id}_paths(device_type="cuda")

  - id: load-positions
    python: torch.utils.cpp_extension.load
    shifted:
      position: 4
      names: [extra_ldflags, extra_include_paths, build_directory, verbose, with_cuda,
        is_python_module]
    why: The parameters for SYCL were put in among the others.
    advice: give the arguments after extra_cuda_cflags by keyword
    examples:
      - file: example.py
        before: |-
          from torch.utils.cpp_extension import load
          ops = load("ops", ["ops.cpp"], [], [], ["-lz"])
        after: |-
          from torch.utils.cpp_extension import load
          ops = load("ops", ["ops.cpp"], [], [], extra_ldflags=["-lz"])

  - id: load-inline-positions
    python: torch.utils.cpp_extension.load_inline
    shifted:
      position: 3
      names: [functions, extra_cflags, extra_cuda_cflags, extra_ldflags, extra_include_paths,
        build_directory, verbose, with_cuda, is_python_module]
    why: The parameters for SYCL were put in among the others.
    advice: give the arguments after cuda_sources by keyword
    examples:
      - file: example.py
        before: |-
          from torch.utils.cpp_extension import load_inline
          ops = load_inline("ops", cpp, cuda, ["add"])
        after: |-
          from torch.utils.cpp_extension import load_inline
          ops = load_inline("ops", cpp, cuda, functions=["add"])

  - id: ninja-available
    python: torch.utils.cpp_extension._is_ninja_available
    rename: torch.utils.cpp_extension.is_ninja_available
    why: The function became public.
    examples:
      - file: setup.py
        before: from torch.utils.cpp_extension import _is_ninja_available
        after: from torch.utils.cpp_extension import is_ninja_available as _is_ninja_available

  - id: builder-${id}
    for_each:
      - id: abi-check
        name: check_compiler_abi_compatibility
        advice: use the first result of get_compiler_abi_compatibility_and_version
      - id: abi-flags
        name: _get_glibcxx_abi_build_flags
        advice: remove the call, since the compiler's default string ABI is the right one
      - {id: build-module, name: _build_extension_module, advice: build with load}
      - {id: write-and-build, name: _write_ninja_file_and_build, advice: build with load}
    python: torch.utils.cpp_extension.${name}
    why: It is gone.
    advice: ${advice}
    examples:
      - file: setup.py
        before: from torch.utils.cpp_extension import ${name}

  - id: builder-${id}
    for_each:
      - {id: jit-compile, name: _jit_compile, needs: 13}
      - {id: import-module, name: _import_module_from_library, needs: 3}
      - {id: ldflags, name: _prepare_ldflags, needs: 5}
      - {id: build-library, name: _write_ninja_file_and_build_library, needs: 11}
      - {id: ninja-for-library, name: _write_ninja_file_to_build_library, needs: 11}
      - {id: run-ninja, name: _run_ninja_build, needs: 3}
    python: torch.utils.cpp_extension.${name}
    needs_arguments: ${needs}
    since: "2.7"
    why: This private function has gained parameters.
    advice: build with load, or give the arguments that ${name} now takes
    examples:
      - file: example.py
        before: |-
          from torch.utils.cpp_extension import ${name}
          ${name}(name, sources)

  - id: version-numbers
    python: [torch.__version__, torch.version.__version__]
    local_version: true
    why: The version of a wheel ends in its platform, as "2.5.1+cu124" does, and int() refuses that.
    examples:
      - file: example.py
        before: |-
          import torch
          version = [int(part) for part in torch.__version__.split(".")]
        after: |-
          import torch
          version = [int(part) for part in torch.__version__.split("+")[0].split(".")]

  - id: refused-version
    python: torch.__version__
    refused_version: true
    why: The script stops, or has pip install another PyTorch than the one that the port is for.
    advice: allow the installed release, and see whether other code depends on the old limit
    examples:
      - file: setup.py
        before: |-
          import torch
          assert torch.__version__.startswith("0.4")

  - id: python-2
    python: [torch.utils.cpp_extension, torch.utils.ffi, torch.autograd.Function]
    python_2: true
    why: PyTorch needs Python 3, so this script or wrapper cannot run.
    advice: convert the file to Python 3, starting with this statement
    examples:
      - file: setup.py
        before: |-
          from torch.utils.cpp_extension import CppExtension
          print "building"

  - id: find-loader
    python: importlib.find_loader
    rename: importlib.util.find_spec
    only_tested: true
    why: Python 3.12 has removed it. Wrappers used it to learn whether their module was built.
    advice: use importlib.util.find_spec, whose result has the loader
    examples:
      - file: example.py
        before: |-
          import importlib
          built = importlib.find_loader("op") is not None
        after: |-
          import importlib
          import importlib.util
          built = importlib.util.find_spec("op") is not None

  - id: dry-run
    python:
      - distutils.file_util.copy_file
      - distutils.file_util.move_file
      - distutils.dir_util.copy_tree
      - distutils.dir_util.mkpath
      - distutils.dir_util.remove_tree
    removed_keyword: dry_run
    why: Newer releases of setuptools have no dry runs.
    advice: delete the argument
    examples:
      - file: example.py
        before: |
          from distutils.file_util import copy_file
          copy_file("a", "b", dry_run=False)

  - id: pkg-resources
    python: pkg_resources
    if_missing: true
    why: Newer releases of setuptools no longer have it.
    advice: >-
      use importlib.metadata.version for the version of a package, packaging.version.parse for
      parse_version, and importlib.resources for data files
    examples:
      - file: example.py
        before: from pkg_resources import get_distribution

  - id: imp
    python: imp
    gone_from_python: "3.12"
    in_wrappers: true
    why: Python 3.12 has removed it.
    advice: >-
      load a file with importlib.util.spec_from_file_location, and look for a module with
      importlib.util.find_spec
    examples:
      - file: setup.py
        before: |-
          import imp
          from torch.utils.cpp_extension import CppExtension
