# Device code that the host pass misreads, or does not judge.
rules:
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

  - id: device-lambda
    construct: device-lambda
    argument_of: [thrust::reduce, thrust::transform_reduce, thrust::inner_product, thrust::transform_inclusive_scan]
    message: Thrust asks on the host for the result type of this lambda, which only the device knows
    why: With CUDA 13, that fails a static assertion.
    advice: give the lambda a return type with ->, or make it __host__ __device__
    examples:
      - file: example.cu
        before: |
          #include <thrust/reduce.h>
          int sum(int *p) { return thrust::reduce(p, p + 2, 0, [] __device__(int a, int b) { return a + b; }); }
