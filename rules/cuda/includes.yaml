# Headers that other headers once brought in.
rules:
  - id: missing-${id}
    for_each:
      - {id: uint8, type: uint8_t}
      - {id: uint16, type: uint16_t}
      - {id: uint32, type: uint32_t}
      - {id: uint64, type: uint64_t}
      - {id: uintptr, type: std::uintptr_t}
    type: ${type}
    removed: true
    includes: cstdint
    why: From GCC 13 on, other standard headers no longer bring in <cstdint>.
    examples:
      - before: ${type} n;
        after: |
          #include <cstdint>
          ${type} n;

  - id: missing-${stream}
    for_each:
      - {stream: cout}
      - {stream: cerr}
    constant: std::${stream}
    removed: true
    includes: iostream
    why: Library headers, pybind11's among them, no longer bring in <iostream>.
    examples:
      - before: auto &out = std::${stream};
        after: |
          #include <iostream>
          auto &out = std::${stream};

  # Which header to add for any other undeclared name. Where several fit, the first rule wins.
  - id: missing-cublas-header
    declared_in: [cublas_v2.h, cublas_api.h]
    includes: cublas_v2.h
    why: Other headers no longer bring in cuBLAS.
    examples:
      - before: cublasHandle_t handle;
        after: |
          #include <cublas_v2.h>
          cublasHandle_t handle;

  - id: missing-policy-header
    declared_in: thrust/system/cuda/detail/par.h
    includes: thrust/execution_policy.h
    why: Thrust's headers include far fewer of each other than they did.
    examples:
      - file: example.cu
        before: auto policy = thrust::cuda::par;
        after: |
          #include <thrust/execution_policy.h>
          auto policy = thrust::cuda::par;

  - id: missing-include
    declared_in:
      - thrust/*.h
      - thrust/iterator/*.h
      - cub/*.cuh
      - cub/block/*.cuh
      - cub/device/*.cuh
      - cub/warp/*.cuh
      - cub/thread/*.cuh
      - cub/iterator/*.cuh
      - cooperative_groups.h
      - cooperative_groups/*.h
      - cuda.h
      - cuda_fp16.h
      - cuda_bf16.h
      - cuda_profiler_api.h
      - cuComplex.h
      - curand.h
      - curand_kernel.h
      - cufft.h
      - cusparse.h
      - math_constants.h
    why: The headers of Thrust and CUB include far fewer of each other than they did.
    examples:
      - file: example.cu
        before: thrust::pair<int, int> p;
        after: |
          #include <thrust/pair.h>
          thrust::pair<int, int> p;

  # Device code that the host pass misreads, or does not judge.
  - id: arch-test-on-host
    construct: arch-test-on-host
    message: this test for an old GPU also holds on the host, where its code does not compile
    why: __CUDA_ARCH__ is not defined in the host pass, and so counts as 0.
    advice: test defined(__CUDA_ARCH__) too, and decide which branch the host needs
    examples:
      - file: example.cu
        before: |
          #if __CUDA_ARCH__ < 300
          #error too old
          #endif
        after: |
          #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 300
          #error too old
          #endif

  - id: ptx-without-sync
    asm: (^|[^[:alnum:]_.]|\\[nt])(shfl\.(up|down|bfly|idx)|vote\.(all|any|uni|ballot))\.
    message: ptxas refuses shfl and vote without .sync
    why: They do not exist on sm_70 and later.
    advice: >-
      write shfl.sync or vote.sync, with the mask of the threads that take part as the last operand, as
      in shfl.sync.up.b32 %0, %1, 1, 0, 0xffffffff
    examples:
      - file: example.cu
        before: __device__ void f(int v) { asm("shfl.up.b32 %0, %0, 1, 0;":"+r"(v)); }

  - id: undefined-kernel-template
    construct: undefined-kernel-template
    message: this launch does not link, since another file defines the kernel template
    why: From CUDA 13 on, the host stub of a kernel template is local to its file.
    advice: >-
      add -static-global-template-stub=false to nvcc's flags, or move the kernel's definition to a header
    examples:
      - file: example.cu
        before: |
          template <typename T> __global__ void fill(T *out);
          void f(float *out) { fill<<<1, 1>>>(out); }
