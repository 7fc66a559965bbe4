# yaml-language-server: $schema=schema.json
version: 1
pack: cuda
target: PyTorch
external: true
version_macros: []
prelude: "#include <cuda_runtime.h>"
message_macros: ["TORCH_*CHECK*", "TORCH_INTERNAL_ASSERT*", "C10_*CHECK*", "AT_*CHECK", "AT_ASSERT*", "AT_ERROR", "CUDA_KERNEL_ASSERT", "CAFFE_ENFORCE*", "TH*Check", "THAssert*", "THError", "GTEST_*"]

# `since` is PyTorch's version: the first that was built for a CUDA with the new name. 1.13 came
# with CUDA 11.7, and 2.9 with CUDA 13.

helpers:
  cub-min: |
    #ifndef CUB_MIN_FUNCTOR
    #define CUB_MIN_FUNCTOR
    // Gives its first operand if one is NaN, where cuda::minimum gives its second.
    struct CubMin {
      template <typename T, typename U>
      __host__ __device__ auto operator()(const T &a, const U &b) const { return b < a ? b : a; }
    };
    #endif

tables:
  vector-types:
    - {type: long4}
    - {type: ulong4}
    - {type: longlong4}
    - {type: ulonglong4}
    - {type: double4}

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
      - file: example.cu
        before: void f() { cudaThreadExit(); }
        after: void f() { cudaDeviceReset(); }

  - id: ${type}
    for_each: vector-types
    type: ${type}
    rename: ${type}_16a
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: ${type} v;
        after: ${type}_16a v;

  - id: make-${type}
    for_each: vector-types
    match: make_${type}($values...)
    replace: make_${type}_16a($values...)
    exact: true
    since: "2.9"
    why: CUDA 13 deprecates the type that does not state its alignment, which was 16 bytes.
    examples:
      - before: auto v = make_${type}(1, 2, 3, 4);
        after: auto v = make_${type}_16a(1, 2, 3, 4);

  - id: ${id}
    for_each:
      - {id: clock-rate, field: clockRate, attribute: ClockRate}
      - {id: memory-clock-rate, field: memoryClockRate, attribute: MemoryClockRate}
      - {id: compute-mode, field: computeMode, attribute: ComputeMode}
      - {id: device-overlap, field: deviceOverlap, attribute: GpuOverlap}
      - {id: kernel-exec-timeout-enabled, field: kernelExecTimeoutEnabled, attribute: KernelExecTimeout}
    field: cudaDeviceProp::${field}
    removed: true
    why: CUDA 13 has removed the field.
    advice: ask cudaDeviceGetAttribute for cudaDevAttr${attribute}
    examples:
      - before: int f(cudaDeviceProp p) { return p.${field}; }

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

  - id: ${id}
    for_each:
      - {id: shfl, function: __shfl}
      - {id: shfl-up, function: __shfl_up}
      - {id: shfl-down, function: __shfl_down}
      - {id: shfl-xor, function: __shfl_xor}
    function: ${function}
    why: It does not exist on sm_70 and later.
    advice: >-
      use ${function}_sync with the mask of the threads that take part; a full mask is wrong in divergent
      code
    examples:
      - file: example.cu
        before: __device__ int f(int v) { return ${function}(v, 1); }

  - id: cub-${id}
    for_each:
      - {id: sum, old: Sum, new: cuda::std::plus, header: cuda/std/functional, since: "1.13"}
      - {id: max, old: Max, new: cuda::maximum, header: cuda/functional, since: "2.9"}
    type: cub::${old}
    removed: true
    rename: ${new}<>
    includes: ${header}
    since: ${since}
    why: CUDA 13 has removed the functor.
    examples:
      - file: example.cu
        before: |
          #include <cub/thread/thread_operators.cuh>
          auto op = cub::${old}();
        after: |
          #include <cub/thread/thread_operators.cuh>
          #include <${header}>
          auto op = ${new}<>();

  - id: cub-min
    type: cub::Min
    removed: true
    helper: cub-min
    rename: "::CubMin"
    why: >-
      CUDA 13 has removed the functor. cuda::minimum<> is the same only where no value is NaN or a
      zero of the other sign.
    examples:
      - file: example.cu
        before: auto op = cub::Min();
        after: auto op = CubMin();

parts:
  - cuda/includes.yaml
  - cuda/build.yaml
