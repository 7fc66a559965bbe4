# Build scripts.
rules:
  - id: cxx-standard
    build: cxx-standard
    why: >-
      PyTorch's headers refuse a standard older than their own, which is C++20 in 2.14. Code without
      PyTorch needs C++17 for the Thrust and CUB of CUDA 13.
    examples:
      - file: setup.py
        before: torch_extension(extra_compile_args=["-O3", "-std=c++14"])
        after: torch_extension(extra_compile_args=["-O3", "-std=c++20"])

  - id: string-abi
    build: string-abi
    why: >-
      An extension whose std::string is not PyTorch's builds, and then fails to load with an
      undefined symbol. pip's wheels have had the C++11 ABI since 2.7.
    examples:
      - file: setup.py
        before: torch_extension(extra_compile_args=["-D_GLIBCXX_USE_CXX11_ABI=0"])
        after: torch_extension(extra_compile_args=["-D_GLIBCXX_USE_CXX11_ABI=1"])

  - id: relative-include
    build: relative-include
    why: With Ninja, PyTorch's builder runs the compilers in the build folder.
    examples:
      - file: setup.py
        before: |
          import os, torch.utils.cpp_extension
          torch_extension(include_dirs=["."])
        after: |
          import os, torch.utils.cpp_extension
          torch_extension(include_dirs=[os.path.abspath(".")])

  - id: build-folder
    build: build-folder
    why: setuptools now names its folders as in lib.linux-x86_64-cpython-312.
    examples:
      - file: make.sh
        before: cp build/lib.linux-x86_64-3.6/*.so .
        after: cp build/lib.linux-x86_64-*/*.so .

  - id: cmake-version
    build: cmake-version
    why: CMake 4 refuses a project that asks for the behaviour of a version before 3.5.
    examples:
      - file: CMakeLists.txt
        before: cmake_minimum_required(VERSION 3.1)
        after: cmake_minimum_required(VERSION 3.1...3.5)

  - id: library-${id}
    for_each:
      - {id: caffe2, old: caffe2, side: cpu, core: c10}
      - {id: caffe2-gpu, old: caffe2_gpu, side: cuda, core: c10_cuda}
      - {id: caffe2-early, old: Caffe2_CPU, side: cpu, core: c10}
      - {id: caffe2-early-gpu, old: Caffe2_GPU, side: cuda, core: c10_cuda}
      - {id: aten, old: ATen, side: cpu, core: c10}
      - {id: aten-cpu, old: ATen_cpu, side: cpu, core: c10}
      - {id: aten-cuda, old: ATen_cuda, side: cuda, core: c10_cuda}
      - {id: th, old: TH, side: cpu, core: c10}
      - {id: thc, old: THC, side: cuda, core: c10_cuda}
    build: -l${old}
    rename: ["-ltorch_${side}", "-l${core}"]
    since: "1.5"
    # Lua's Torch has libraries of the same names.
    unless: [luaT, luajit]
    why: PyTorch no longer ships this library. What is left of its code is in these two.
    examples:
      - file: setup.py
        before: torch_extension(libraries=["${old}"])
        after: torch_extension(libraries=["torch_${side}", "${core}"])

  - id: library-torch-cuda-${part}
    for_each: [{part: cu}, {part: cpp}]
    build: -ltorch_cuda_${part}
    rename: -ltorch_cuda
    since: "2.0"
    why: PyTorch's CUDA library is no longer split in two.
    examples:
      - file: setup.py
        before: torch_extension(libraries=["torch_cuda_${part}"])
        after: torch_extension(libraries=["torch_cuda"])

  - id: ffi-builder
    build: torch.utils.ffi
    why: The builder for extensions in C is gone.
    advice: >-
      rewrite the C sources in C++ on at::Tensor, bind them with pybind11, and build them with
      torch.utils.cpp_extension; or build them unchanged with 'tensorlift exec'
    examples:
      - file: build.py
        before: from torch.utils.ffi import create_extension
