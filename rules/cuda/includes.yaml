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
