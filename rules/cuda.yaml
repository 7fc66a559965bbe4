# yaml-language-server: $schema=schema.json
version: 1
pack: cuda
external: true
version_macros: []
prelude: "#include <cuda_runtime.h>"

rules:
  - id: thread-synchronize
    function: cudaThreadSynchronize
    rename: cudaDeviceSynchronize
    exact: true
    why: CUDA 13 has removed the old name.
    examples:
      - file: example.cu
        before: void f() { cudaThreadSynchronize(); }
        after: void f() { cudaDeviceSynchronize(); }

  - id: thread-exit
    function: cudaThreadExit
    rename: cudaDeviceReset
    exact: true
    why: CUDA 13 has removed the old name.
    examples:
      - before: void f() { cudaThreadExit(); }
        after: void f() { cudaDeviceReset(); }

  - id: long4
    type: long4
    rename: long4_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: long4 v;
        after: long4_16a v;

  - id: make-long4
    match: make_long4($values...)
    replace: make_long4_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_long4(1, 2, 3, 4);
        after: auto v = make_long4_16a(1, 2, 3, 4);

  - id: ulong4
    type: ulong4
    rename: ulong4_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: ulong4 v;
        after: ulong4_16a v;

  - id: make-ulong4
    match: make_ulong4($values...)
    replace: make_ulong4_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_ulong4(1, 2, 3, 4);
        after: auto v = make_ulong4_16a(1, 2, 3, 4);

  - id: longlong4
    type: longlong4
    rename: longlong4_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: longlong4 v;
        after: longlong4_16a v;

  - id: make-longlong4
    match: make_longlong4($values...)
    replace: make_longlong4_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_longlong4(1, 2, 3, 4);
        after: auto v = make_longlong4_16a(1, 2, 3, 4);

  - id: ulonglong4
    type: ulonglong4
    rename: ulonglong4_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: ulonglong4 v;
        after: ulonglong4_16a v;

  - id: make-ulonglong4
    match: make_ulonglong4($values...)
    replace: make_ulonglong4_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_ulonglong4(1, 2, 3, 4);
        after: auto v = make_ulonglong4_16a(1, 2, 3, 4);

  - id: double4
    type: double4
    rename: double4_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: double4 v;
        after: double4_16a v;

  - id: make-double4
    match: make_double4($values...)
    replace: make_double4_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_double4(1, 2, 3, 4);
        after: auto v = make_double4_16a(1, 2, 3, 4);

  - id: clock-rate
    field: cudaDeviceProp::clockRate
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttrClockRate
    examples:
      - before: int f(cudaDeviceProp p) { return p.clockRate; }

  - id: memory-clock-rate
    field: cudaDeviceProp::memoryClockRate
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttrMemoryClockRate
    examples:
      - before: int f(cudaDeviceProp p) { return p.memoryClockRate; }

  - id: compute-mode
    field: cudaDeviceProp::computeMode
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttrComputeMode
    examples:
      - before: int f(cudaDeviceProp p) { return p.computeMode; }

  - id: device-overlap
    field: cudaDeviceProp::deviceOverlap
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttrGpuOverlap
    examples:
      - before: int f(cudaDeviceProp p) { return p.deviceOverlap; }

  - id: kernel-exec-timeout-enabled
    field: cudaDeviceProp::kernelExecTimeoutEnabled
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttrKernelExecTimeout
    examples:
      - before: int f(cudaDeviceProp p) { return p.kernelExecTimeoutEnabled; }

  - id: texture
    type: texture
    removed: true
    why: CUDA 12 has removed texture references.
    advice: use a texture object, made by cudaCreateTextureObject and passed to the kernel
    examples:
      - file: example.cu
        before: texture<float, 2> image;

  - id: bind-texture
    prefix: cudaBindTexture
    why: CUDA 12 has removed texture references.
    advice: use a texture object, made by cudaCreateTextureObject and passed to the kernel
    examples:
      - file: example.cu
        before: void f() { cudaBindTexture(0); }

  - id: shfl
    function: __shfl
    why: It does not exist on sm_70 and later.
    advice: >-
      use __shfl_sync with the mask of the threads that take part; a full mask is wrong in divergent
      code
    examples:
      - file: example.cu
        before: __device__ int f(int v) { return __shfl(v, 1); }

  - id: shfl-up
    function: __shfl_up
    why: It does not exist on sm_70 and later.
    advice: >-
      use __shfl_up_sync with the mask of the threads that take part; a full mask is wrong in
      divergent code
    examples:
      - file: example.cu
        before: __device__ int f(int v) { return __shfl_up(v, 1); }

  - id: shfl-down
    function: __shfl_down
    why: It does not exist on sm_70 and later.
    advice: >-
      use __shfl_down_sync with the mask of the threads that take part; a full mask is wrong in
      divergent code
    examples:
      - file: example.cu
        before: __device__ int f(int v) { return __shfl_down(v, 1); }

  - id: shfl-xor
    function: __shfl_xor
    why: It does not exist on sm_70 and later.
    advice: >-
      use __shfl_xor_sync with the mask of the threads that take part; a full mask is wrong in
      divergent code
    examples:
      - file: example.cu
        before: __device__ int f(int v) { return __shfl_xor(v, 1); }

  - id: cub-sum
    type: cub::Sum
    removed: true
    rename: cuda::std::plus<>
    includes: cuda/std/functional
    why: CUDA 13 has removed the functor.
    examples:
      - file: example.cu
        before: auto op = cub::Sum();
        after: |
          #include <cuda/std/functional>
          auto op = cuda::std::plus<>();

  - id: cub-max
    type: cub::Max
    removed: true
    rename: cuda::maximum<>
    includes: cuda/functional
    why: CUDA 13 has removed the functor.
    examples:
      - file: example.cu
        before: auto op = cub::Max();
        after: |
          #include <cuda/functional>
          auto op = cuda::maximum<>();

  - id: cub-min
    type: cub::Min
    removed: true
    rename: cuda::minimum<>
    includes: cuda/functional
    why: CUDA 13 has removed the functor.
    examples:
      - file: example.cu
        before: auto op = cub::Min();
        after: |
          #include <cuda/functional>
          auto op = cuda::minimum<>();

  - id: missing-uint8
    type: uint8_t
    removed: true
    includes: cstdint
    why: From GCC 13 on, other standard headers no longer bring in <cstdint>.
    examples:
      - before: uint8_t n;
        after: |
          #include <cstdint>
          uint8_t n;

  - id: missing-uint32
    type: uint32_t
    removed: true
    includes: cstdint
    why: From GCC 13 on, other standard headers no longer bring in <cstdint>.
    examples:
      - before: uint32_t n;
        after: |
          #include <cstdint>
          uint32_t n;

  - id: missing-uint64
    type: uint64_t
    removed: true
    includes: cstdint
    why: From GCC 13 on, other standard headers no longer bring in <cstdint>.
    examples:
      - before: uint64_t n;
        after: |
          #include <cstdint>
          uint64_t n;

  - id: missing-uintptr
    type: std::uintptr_t
    removed: true
    includes: cstdint
    why: From GCC 13 on, other standard headers no longer bring in <cstdint>.
    examples:
      - before: std::uintptr_t n;
        after: |
          #include <cstdint>
          std::uintptr_t n;

  - id: missing-cout
    constant: std::cout
    removed: true
    includes: iostream
    why: Library headers, pybind11's among them, no longer bring in <iostream>.
    examples:
      - before: auto &out = std::cout;
        after: |
          #include <iostream>
          auto &out = std::cout;

  - id: missing-cerr
    constant: std::cerr
    removed: true
    includes: iostream
    why: Library headers, pybind11's among them, no longer bring in <iostream>.
    examples:
      - before: auto &out = std::cerr;
        after: |
          #include <iostream>
          auto &out = std::cerr;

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
