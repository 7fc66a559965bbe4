# yaml-language-server: $schema=schema.json
version: 1
pack: thc
external: true
prelude: |
  #include <ATen/ATen.h>
  #include <THC/THC.h>

helpers:
  cublas-gemm: |
    // c = alpha * op(a) * op(b) + beta * c for column-major matrices, on the current stream. `gemm` is
    // a plain or a batched cublas?gemm. cuBLAS checks the leading dimension even of a single column.
    template <typename T, typename Gemm, typename A, typename B, typename C, typename... Count>
    static void cublas_gemm(Gemm gemm, char transa, char transb, int64_t m, int64_t n, int64_t k, T alpha,
                            A a, int64_t lda, B b, int64_t ldb, T beta, C c, int64_t ldc, Count... count) {
      TORCH_CHECK((m | n | k | lda | ldb | ldc) <= INT32_MAX, "a size is too large for cuBLAS");
      const bool ta = transa != 'n' && transa != 'N', tb = transb != 'n' && transb != 'N';
      auto leading = [](int rows, int columns, int given) { return columns > 1 ? given : rows + !rows; };
      TORCH_CUDABLAS_CHECK(gemm(at::cuda::getCurrentCUDABlasHandle(), ta ? CUBLAS_OP_T : CUBLAS_OP_N,
                                tb ? CUBLAS_OP_T : CUBLAS_OP_N, m, n, k, &alpha, a,
                                ta ? leading(k, m, lda) : leading(m, k, lda), b,
                                tb ? leading(n, k, ldb) : leading(k, n, ldb), &beta, c,
                                leading(m, n, ldc), count...));
    }
  cublas-gemv: |
    // y = alpha * op(a) * x + beta * y for a column-major matrix, on the current stream.
    template <typename T, typename Gemv>
    static void cublas_gemv(Gemv gemv, char trans, int64_t m, int64_t n, T alpha, const T *a, int64_t lda,
                            const T *x, int64_t incx, T beta, T *y, int64_t incy) {
      TORCH_CHECK((m | n | lda | incx | incy) <= INT32_MAX, "a size is too large for cuBLAS");
      TORCH_CUDABLAS_CHECK(gemv(at::cuda::getCurrentCUDABlasHandle(),
                                trans == 'n' || trans == 'N' ? CUBLAS_OP_N : CUBLAS_OP_T, m, n, &alpha, a,
                                n > 1 ? lda : m + !m, x, incx, &beta, y, incy));
    }
  cpu-blas: |
    // op(data) of `rows` by `columns`, for a column-major matrix on the CPU.
    template <typename T>
    static at::Tensor blas_matrix(char trans, const T *data, int64_t rows, int64_t columns, int64_t ld) {
      const bool plain = trans == 'n' || trans == 'N';
      return at::from_blob(const_cast<T *>(data), {rows, columns}, {plain ? 1 : ld, plain ? ld : 1},
                           at::dtype<T>());
    }

    // c = alpha * op(a) * op(b) + beta * c
    template <typename T>
    static void cpu_gemm(char transa, char transb, int64_t m, int64_t n, int64_t k, T alpha, const T *a,
                         int64_t lda, const T *b, int64_t ldb, T beta, T *c, int64_t ldc) {
      blas_matrix('n', c, m, n, ldc)
          .addmm_(blas_matrix(transa, a, m, k, lda), blas_matrix(transb, b, k, n, ldb), beta, alpha);
    }

    // y = alpha * op(a) * x + beta * y
    template <typename T>
    static void cpu_gemv(char trans, int64_t m, int64_t n, T alpha, const T *a, int64_t lda, const T *x,
                         int64_t incx, T beta, T *y, int64_t incy) {
      if (trans != 'n' && trans != 'N')
        std::swap(m, n);
      blas_matrix('t', y, m, 1, incy)
          .addmm_(blas_matrix(trans, a, m, n, lda), blas_matrix('t', x, n, 1, incx), beta, alpha);
    }

rules:
  # Headers. Those marked `last` go only when nothing needs their names any more.

  - id: header
    header: THC/THC.h
    rename: ATen/cuda/CUDAContext.h
    last: true
    why: >-
      THC is gone. The new header brings the CUDA runtime, cuBLAS and the current stream, as the old
      one did.
    examples:
      - before: "#include <THC/THC.h>"
        after: "#include <ATen/cuda/CUDAContext.h>"

  - id: general-header
    header: THC/THCGeneral.h
    rename: ATen/cuda/CUDAContext.h
    last: true
    why: >-
      THC is gone. The new header brings the CUDA runtime, cuBLAS and the current stream, as the old
      one did.
    examples:
      - before: "#include <THC/THCGeneral.h>"
        after: "#include <ATen/cuda/CUDAContext.h>"

  - id: blas-header
    header: THC/THCBlas.h
    rename: ATen/cuda/CUDAContext.h
    last: true
    why: >-
      THC is gone. The new header brings the CUDA runtime, cuBLAS and the current stream, as the old
      one did.
    examples:
      - before: "#include <THC/THCBlas.h>"
        after: "#include <ATen/cuda/CUDAContext.h>"

  - id: bare-header
    header: THC.h
    rename: ATen/cuda/CUDAContext.h
    last: true
    why: >-
      THC is gone. The new header brings the CUDA runtime, cuBLAS and the current stream, as the old
      one did.
    examples:
      - before: "#include <THC.h>"
        after: "#include <ATen/cuda/CUDAContext.h>"

  - id: th-header
    header: TH/TH.h
    rename: ATen/ATen.h
    last: true
    why: TH is gone.
    examples:
      - before: "#include <TH/TH.h>"
        after: "#include <ATen/ATen.h>"

  - id: th-blas-header
    header: TH/THBlas.h
    rename: ATen/ATen.h
    last: true
    why: TH is gone.
    examples:
      - before: "#include <TH/THBlas.h>"
        after: "#include <ATen/ATen.h>"

  - id: th-general-header
    header: TH/THGeneral.h
    rename: c10/util/Exception.h
    last: true
    why: TH is gone.
    examples:
      - before: "#include <TH/THGeneral.h>"
        after: "#include <c10/util/Exception.h>"

  - id: bare-th-header
    header: TH.h
    rename: ATen/ATen.h
    last: true
    why: TH is gone.
    examples:
      - before: "#include <TH.h>"
        after: "#include <ATen/ATen.h>"

  - id: atomics-header
    header: THC/THCAtomics.cuh
    rename: ATen/cuda/Atomic.cuh
    since: "1.11"
    why: >-
      The header has moved. Deleting the line would lose atomicAdd for half and the integer types.
    examples:
      - file: example.cu
        before: "#include <THC/THCAtomics.cuh>"
        after: "#include <ATen/cuda/Atomic.cuh>"

  - id: device-utils-header
    header: THC/THCDeviceUtils.cuh
    rename: [ATen/ceil_div.h, ATen/cuda/DeviceUtils.cuh]
    last: true
    since: "1.11"
    why: One header became two, and the division is not in the one with the similar name.
    examples:
      - file: example.cu
        before: "#include <THC/THCDeviceUtils.cuh>"
        after: |
          #include <ATen/ceil_div.h>
          #include <ATen/cuda/DeviceUtils.cuh>

  - id: numerics-header
    header: THC/THCNumerics.cuh
    rename: ATen/cuda/NumericLimits.cuh
    last: true
    why: THCNumerics is gone.
    examples:
      - file: example.cu
        before: "#include <THC/THCNumerics.cuh>"
        after: "#include <ATen/cuda/NumericLimits.cuh>"

  - id: thrust-allocator-header
    header: THC/THCThrustAllocator.cuh
    rename: ATen/cuda/ThrustAllocator.h
    last: true
    since: "1.11"
    why: The header has moved.
    examples:
      - before: "#include <THC/THCThrustAllocator.cuh>"
        after: "#include <ATen/cuda/ThrustAllocator.h>"

  # The state, and what was reached through it.

  - id: state
    type: THCState
    remove_variable: true
    exact: true
    why: >-
      PyTorch keeps this state itself. The variable goes with its last use, and CUDA is still
      initialised where it was.
    advice: nothing takes a THCState any more; remove it, and the arguments that pass it on
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState *local = at::globalContext().lazyInitCUDA(); }
        after: void f() { at::globalContext().lazyInitDevice(at::kCUDA); }

  - id: lazy-init-cuda
    macro: lazyInitCUDA()
    removed: true
    replace: lazyInitDevice(at::kCUDA)
    exact: true
    since: "2.6"
    why: The call also initialises CUDA, which the first allocation may rely on.
    examples:
      - before: THCState *state = at::globalContext().lazyInitCUDA();
        after: "[[maybe_unused]] static const bool state_ready = (at::globalContext().lazyInitDevice(at::kCUDA), true);"

  - id: get-state
    macro: getTHCState()
    removed: true
    replace: lazyInitDevice(at::kCUDA)
    exact: true
    since: "2.6"
    why: The call also initialises CUDA, which the first allocation may rely on.
    examples:
      - before: THCState *state = at::globalContext().getTHCState();
        after: "[[maybe_unused]] static const bool state_ready = (at::globalContext().lazyInitDevice(at::kCUDA), true);"

  - id: get-current-stream
    match: THCState_getCurrentStream($state)
    replace: at::cuda::getCurrentCUDAStream().stream()
    exact: true
    why: This is what the old function did. The default stream would lose the order of work.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentStream(state); }
        after: void f() { at::cuda::getCurrentCUDAStream().stream(); }

  - id: get-current-stream-on-device
    match: THCState_getCurrentStreamOnDevice($state, $device)
    replace: at::cuda::getCurrentCUDAStream($device).stream()
    exact: true
    why: This is what the old function did.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentStreamOnDevice(state, 1); }
        after: void f() { at::cuda::getCurrentCUDAStream(1).stream(); }

  - id: get-current-blas-handle
    match: THCState_getCurrentBlasHandle($state)
    replace: at::cuda::getCurrentCUDABlasHandle()
    exact: true
    why: Unlike a new handle, this one is bound to the current stream.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentBlasHandle(state); }
        after: void f() { at::cuda::getCurrentCUDABlasHandle(); }

  - id: get-current-sparse-handle
    match: THCState_getCurrentSparseHandle($state)
    replace: at::cuda::getCurrentCUDASparseHandle()
    exact: true
    why: Unlike a new handle, this one is bound to the current stream.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentSparseHandle(state); }
        after: void f() { at::cuda::getCurrentCUDASparseHandle(); }

  - id: get-current-device-properties
    match: THCState_getCurrentDeviceProperties($state)
    replace: at::cuda::getCurrentDeviceProperties()
    exact: true
    why: This is what the old function did.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCState_getCurrentDeviceProperties(state); }
        after: void f() { at::cuda::getCurrentDeviceProperties(); }

  - id: cuda-malloc
    match: THCudaMalloc($state, $bytes)
    replace: c10::cuda::CUDACachingAllocator::raw_alloc($bytes)
    includes: c10/cuda/CUDACachingAllocator.h
    exact: true
    why: >-
      The memory still comes from PyTorch's pool; cudaMalloc would bypass it and synchronise. The
      old function also polled for an earlier CUDA error.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCudaMalloc(state, 16); }
        after: |
          #include <c10/cuda/CUDACachingAllocator.h>
          void f() { c10::cuda::CUDACachingAllocator::raw_alloc(16); }

  - id: cuda-free
    match: THCudaFree($state, $memory)
    replace: c10::cuda::CUDACachingAllocator::raw_delete($memory)
    includes: c10/cuda/CUDACachingAllocator.h
    exact: true
    why: The memory goes back to PyTorch's pool.
    examples:
      - before: |
          extern THCState *state;
          void f() { THCudaFree(state, nullptr); }
        after: |
          #include <c10/cuda/CUDACachingAllocator.h>
          void f() { c10::cuda::CUDACachingAllocator::raw_delete(nullptr); }

  - id: thrust-allocator
    type: THCThrustAllocator
    why: It has moved to ATen.
    advice: use at::cuda::ThrustAllocator, which takes no state
    examples:
      - before: |
          #include <THC/THCThrustAllocator.cuh>
          THCThrustAllocator *allocator;

  # Checks. None is dropped.

  - id: cuda-check
    macro: THCudaCheck
    rename: C10_CUDA_CHECK
    statement: true
    exact: true
    why: The same check under a new name, with another wording for its message.
    examples:
      - before: void f() { THCudaCheck(cudaGetLastError()); }
        after: void f() { C10_CUDA_CHECK(cudaGetLastError()); }

  - id: cuda-check-warn
    macro: THCudaCheckWarn
    rename: C10_CUDA_CHECK_WARN
    statement: true
    exact: true
    why: The same check under a new name, with another wording for its message.
    examples:
      - before: void f() { THCudaCheckWarn(cudaGetLastError()); }
        after: void f() { C10_CUDA_CHECK_WARN(cudaGetLastError()); }

  - id: cublas-check
    macro: THCublasCheck
    rename: TORCH_CUDABLAS_CHECK
    statement: true
    exact: true
    why: The same check under a new name, with another wording for its message.
    examples:
      - before: void f() { THCublasCheck(cublasDestroy(nullptr)); }
        after: void f() { TORCH_CUDABLAS_CHECK(cublasDestroy(nullptr)); }

  - id: error
    macro: THError($message...)
    replace: TORCH_CHECK(false, $message...)
    format: message
    statement: true
    since: "1.6"
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    examples:
      - before: void f() { THError("%d is not %s, 100%%", 1, "even"); }
        after: void f() { TORCH_CHECK(false, 1, " is not ", "even", ", 100%"); }

  - id: arg-check
    macro: THArgCheck($condition, $position, $message...)
    replace: TORCH_CHECK($condition, $message...)
    format: message
    statement: true
    since: "1.6"
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    examples:
      - before: void f(at::Tensor x) { THArgCheck(x.dim() == 2, 1, "got rank %ld", x.dim()); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.dim() == 2, "got rank ", x.dim()); }

  - id: assert
    macro: THAssert
    rename: TORCH_INTERNAL_ASSERT
    statement: true
    exact: true
    since: "1.6"
    why: The same check under a new name.
    examples:
      - before: void f(at::Tensor x) { THAssert(x.defined()); }
        after: void f(at::Tensor x) { TORCH_INTERNAL_ASSERT(x.defined()); }

  - id: assert-msg
    macro: THAssertMsg($condition, $message...)
    replace: TORCH_INTERNAL_ASSERT($condition, $message...)
    format: message
    statement: true
    since: "1.6"
    why: >-
      The old macro took a printf format. The new one joins its arguments, and would print %d as it
      stands.
    examples:
      - before: void f(at::Tensor x) { THAssertMsg(x.defined(), "tensor %d", 1); }
        after: void f(at::Tensor x) { TORCH_INTERNAL_ASSERT(x.defined(), "tensor ", 1); }

  - id: assert-same-gpu
    macro: THCAssertSameGPU($same)
    replace: TORCH_CHECK($same, "arguments are located on different GPUs")
    statement: true
    exact: true
    since: "1.6"
    why: The same check, written out.
    examples:
      - before: void f(at::Tensor x) { THCAssertSameGPU(x.get_device() == 0); }
        after: void f(at::Tensor x) { TORCH_CHECK(x.get_device() == 0, "arguments are located on different GPUs"); }

  # Arithmetic.

  - id: ceil-div
    function: THCCeilDiv
    rename: at::ceil_div
    includes: ATen/ceil_div.h
    exact: true
    since: "1.11"
    why: The same integer arithmetic. ceil(a / b) would truncate first, and launch too few blocks.
    examples:
      - before: long n = THCCeilDiv(1000L, 512L);
        after: |
          #include <ATen/ceil_div.h>
          long n = at::ceil_div(1000L, 512L);

  - id: round-up
    function: THCRoundUp
    rename: at::round_up
    includes: ATen/ceil_div.h
    exact: true
    since: "1.11"
    why: The same integer arithmetic. ceil(a / b) would truncate first, and launch too few blocks.
    examples:
      - before: long n = THCRoundUp(1000L, 512L);
        after: |
          #include <ATen/ceil_div.h>
          long n = at::round_up(1000L, 512L);

  - id: numerics
    type: THCNumerics
    why: It is gone.
    advice: >-
      use plain operators and at::numeric_limits; its min() was lowest(), not
      std::numeric_limits<T>::min()
    examples:
      - file: example.cu
        before: |
          #include <THC/THCNumerics.cuh>
          float lowest = THCNumerics<float>::min();

  - id: scalar-convert
    type: ScalarConvert
    why: It went with THCNumerics.
    advice: write static_cast<Out>(value) for ScalarConvert<In, Out>::to(value)
    examples:
      - file: example.cu
        before: |
          #include <THC/THCNumerics.cuh>
          float one = ScalarConvert<int, float>::to(1);

  # BLAS. at::cuda::blas::gemm would compile, but PyTorch does not export it.

  - id: cuda-blas-sgemm
    helper: cublas-gemm
    match: THCudaBlas_Sgemm($state, $rest...)
    replace: cublas_gemm<float>(cublasSgemm, $rest...)
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    examples:
      - before: |
          extern THCState *state;
          void f(float *p) { THCudaBlas_Sgemm(state, 'n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }
        after: void f(float *p) { cublas_gemm<float>(cublasSgemm, 'n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }

  - id: cuda-blas-sgemm-batched
    helper: cublas-gemm
    match: THCudaBlas_SgemmBatched($state, $rest...)
    replace: cublas_gemm<float>(cublasSgemmBatched, $rest...)
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    examples:
      - before: |
          extern THCState *state;
          void f(const float **in, float **out) { THCudaBlas_SgemmBatched(state, 'n', 'n', 2, 3, 4, 1, in, 2, in, 4, 0, out, 2, 8); }
        after: void f(const float **in, float **out) { cublas_gemm<float>(cublasSgemmBatched, 'n', 'n', 2, 3, 4, 1, in, 2, in, 4, 0, out, 2, 8); }

  - id: cuda-blas-sgemv
    helper: cublas-gemv
    match: THCudaBlas_Sgemv($state, $rest...)
    replace: cublas_gemv<float>(cublasSgemv, $rest...)
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    examples:
      - before: |
          extern THCState *state;
          void f(float *p) { THCudaBlas_Sgemv(state, 't', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
        after: void f(float *p) { cublas_gemv<float>(cublasSgemv, 't', 2, 3, 1, p, 2, p, 1, 0, p, 1); }

  - id: float-blas-gemm
    helper: cpu-blas
    function: THFloatBlas_gemm
    rename: cpu_gemm<float>
    why: BLAS is column-major and ATen is not; the helper describes the same memory with strides.
    examples:
      - before: void f(float *p) { THFloatBlas_gemm('n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }
        after: void f(float *p) { cpu_gemm<float>('n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }

  - id: float-blas-gemv
    helper: cpu-blas
    function: THFloatBlas_gemv
    rename: cpu_gemv<float>
    why: BLAS is column-major and ATen is not; the helper describes the same memory with strides.
    examples:
      - before: void f(float *p) { THFloatBlas_gemv('t', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
        after: void f(float *p) { cpu_gemv<float>('t', 2, 3, 1, p, 2, p, 1, 0, p, 1); }

  - id: cuda-blas-dgemm
    helper: cublas-gemm
    match: THCudaBlas_Dgemm($state, $rest...)
    replace: cublas_gemm<double>(cublasDgemm, $rest...)
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    examples:
      - before: |
          extern THCState *state;
          void f(double *p) { THCudaBlas_Dgemm(state, 'n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }
        after: void f(double *p) { cublas_gemm<double>(cublasDgemm, 'n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }

  - id: cuda-blas-dgemm-batched
    helper: cublas-gemm
    match: THCudaBlas_DgemmBatched($state, $rest...)
    replace: cublas_gemm<double>(cublasDgemmBatched, $rest...)
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    examples:
      - before: |
          extern THCState *state;
          void f(const double **in, double **out) { THCudaBlas_DgemmBatched(state, 'n', 'n', 2, 3, 4, 1, in, 2, in, 4, 0, out, 2, 8); }
        after: void f(const double **in, double **out) { cublas_gemm<double>(cublasDgemmBatched, 'n', 'n', 2, 3, 4, 1, in, 2, in, 4, 0, out, 2, 8); }

  - id: cuda-blas-dgemv
    helper: cublas-gemv
    match: THCudaBlas_Dgemv($state, $rest...)
    replace: cublas_gemv<double>(cublasDgemv, $rest...)
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    examples:
      - before: |
          extern THCState *state;
          void f(double *p) { THCudaBlas_Dgemv(state, 't', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
        after: void f(double *p) { cublas_gemv<double>(cublasDgemv, 't', 2, 3, 1, p, 2, p, 1, 0, p, 1); }

  - id: double-blas-gemm
    helper: cpu-blas
    function: THDoubleBlas_gemm
    rename: cpu_gemm<double>
    why: BLAS is column-major and ATen is not; the helper describes the same memory with strides.
    examples:
      - before: void f(double *p) { THDoubleBlas_gemm('n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }
        after: void f(double *p) { cpu_gemm<double>('n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }

  - id: double-blas-gemv
    helper: cpu-blas
    function: THDoubleBlas_gemv
    rename: cpu_gemv<double>
    why: BLAS is column-major and ATen is not; the helper describes the same memory with strides.
    examples:
      - before: void f(double *p) { THDoubleBlas_gemv('t', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
        after: void f(double *p) { cpu_gemv<double>('t', 2, 3, 1, p, 2, p, 1, 0, p, 1); }

  # TH's tensors were a C API. Porting them is a rewrite.

  - id: cuda-tensor
    prefix: THCudaTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THCudaTensor *tensor;

  - id: cuda-double-tensor
    prefix: THCudaDoubleTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THCudaDoubleTensor *tensor;

  - id: cuda-half-tensor
    prefix: THCudaHalfTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THCudaHalfTensor *tensor;

  - id: cuda-int-tensor
    prefix: THCudaIntTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THCudaIntTensor *tensor;

  - id: cuda-long-tensor
    prefix: THCudaLongTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THCudaLongTensor *tensor;

  - id: cuda-byte-tensor
    prefix: THCudaByteTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THCudaByteTensor *tensor;

  - id: float-tensor
    prefix: THFloatTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THFloatTensor *tensor;

  - id: double-tensor
    prefix: THDoubleTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THDoubleTensor *tensor;

  - id: int-tensor
    prefix: THIntTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THIntTensor *tensor;

  - id: long-tensor
    prefix: THLongTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THLongTensor *tensor;

  - id: byte-tensor
    prefix: THByteTensor
    why: The C API of TH is gone.
    advice: rewrite this code in C++ on at::Tensor, and bind it with pybind11 or TORCH_LIBRARY
    examples:
      - before: THByteTensor *tensor;
