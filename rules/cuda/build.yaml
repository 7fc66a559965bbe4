# Build scripts.
rules:
  - id: gpu-architecture
    build: gpu-architecture
    why: >-
      The toolkit cannot build for this GPU. Once no architecture is left, PyTorch's builder picks
      those of the machine, or those in TORCH_CUDA_ARCH_LIST. Where others are left, a flag whose
      code also ran on the toolkit's oldest GPU is raised to that.
    examples:
      - file: setup.py
        before: torch_extension(nvcc=["-gencode", "arch=compute_30,code=sm_30", "-O3"])
        after: torch_extension(nvcc=["-O3"])

  - id: library-nvtx
    build: -lnvToolsExt
    cuda: "12.9"
    why: NVTX 3 has only headers, and the toolkit no longer ships the library of NVTX 2.
    examples:
      - file: setup.py
        before: torch_extension(libraries=["cublas", "nvToolsExt"])
        after: torch_extension(libraries=["cublas"])

  - id: library-cublas-device
    build: -lcublas_device
    cuda: "10.0"
    why: Kernels can no longer call cuBLAS. Code that calls it from the host never needed this.
    examples:
      - file: setup.py
        before: torch_extension(extra_link_args=["-lcublas_device", "-lcublas"])
        after: torch_extension(extra_link_args=["-lcublas"])

  - id: library-nppi
    build: -lnppi
    cuda: "9.0"
    rename: [-lnppial, -lnppicc, -lnppidei, -lnppif, -lnppig, -lnppim, -lnppist, -lnppisu, -lnppitc]
    why: NPP's library for images has been split by the kind of function.
    examples:
      - file: make.sh
        before: g++ a.o -lnppi
        after: g++ a.o -lnppial -lnppicc -lnppidei -lnppif -lnppig -lnppim -lnppist -lnppisu -lnppitc

  - id: library-${name}
    for_each:
      - {name: nppicom, advice: code JPEG images with nvJPEG and link -lnvjpeg}
      - {name: nvgraph, advice: use cuGraph}
    build: -l${name}
    cuda: "11.0"
    why: The toolkit no longer ships this library.
    advice: ${advice}
    examples:
      - file: setup.py
        before: torch_extension(libraries=["${name}"])

  - id: option-${id}
    for_each:
      - {id: no-align-double, option: -no-align-double}
      - {id: no-align-double-short, option: no-align-double}
    build: -${option}
    cuda: "13.0"
    why: This option was for 32-bit code, which nvcc no longer builds.
    examples:
      - file: setup.py
        before: torch_extension(nvcc=["-${option}", "-O3"])
        after: torch_extension(nvcc=["-O3"])

  - id: option-${id}
    for_each:
      - {id: opencc, option: Xopencc, advice: remove it and its value}
      - {id: target-cpu, option: -target-cpu-architecture, advice: remove it and its value; -ccbin chooses a cross compiler}
    build: -${option}
    cuda: "13.0"
    why: nvcc no longer has this option.
    advice: ${advice}
    examples:
      - file: setup.py
        before: torch_extension(nvcc=["-${option}", "value"])
