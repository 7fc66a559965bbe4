# Build scripts.
rules:
  - id: cxx-standard
    build: cxx-standard
    why: PyTorch's headers refuse a standard older than their own, which is C++20 in 2.14.
    examples:
      - file: setup.py
        before: torch_extension(extra_compile_args=["-O3", "-std=c++14"])
        after: torch_extension(extra_compile_args=["-O3", "-std=c++20"])

  - id: ffi-builder
    build: torch.utils.ffi
    why: The builder for extensions in C is gone.
    advice: >-
      rewrite the C sources in C++ on at::Tensor, bind them with pybind11, and build them with
      torch.utils.cpp_extension
    examples:
      - file: build.py
        before: from torch.utils.ffi import create_extension
