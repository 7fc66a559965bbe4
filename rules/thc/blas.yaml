# BLAS. at::cuda::blas::gemm would compile, but PyTorch does not export it.
tables:
  blas-types:
    - {id: s, letter: S, name: Float, type: float}
    - {id: d, letter: D, name: Double, type: double}

helpers:
  cublas-gemm: |
    // c = alpha * op(a) * op(b) + beta * c for column-major matrices, on the current stream. `gemm` is
    // a plain or a batched cublas?gemm. cuBLAS checks the leading dimension even of a single column.
    template <typename T, typename Gemm, typename A, typename B, typename C, typename... Count>
    static void cublas_gemm(Gemm gemm, char transa, char transb, int64_t m, int64_t n, int64_t k, T alpha,
                            A a, int64_t lda, B b, int64_t ldb, T beta, C c, int64_t ldc, Count... count) {
      auto narrow = [](int64_t size) {
        TORCH_CHECK(size == static_cast<int>(size), "cuBLAS takes no size of ", size);
        return static_cast<int>(size);
      };
      auto leading = [&](int64_t rows, int64_t columns, int64_t given) {
        return narrow(columns > 1 ? given : rows + !rows);
      };
      auto transposes = [](char trans) {
        const char lower = trans | 0x20;
        TORCH_CHECK(lower == 'n' || lower == 't' || lower == 'c', "trans must be n, t or c, not ", trans);
        return lower != 'n';
      };
      const bool ta = transposes(transa), tb = transposes(transb);
      TORCH_CUDABLAS_CHECK(gemm(at::cuda::getCurrentCUDABlasHandle(), ta ? CUBLAS_OP_T : CUBLAS_OP_N,
                                tb ? CUBLAS_OP_T : CUBLAS_OP_N, narrow(m), narrow(n), narrow(k), &alpha, a,
                                ta ? leading(k, m, lda) : leading(m, k, lda), b,
                                tb ? leading(n, k, ldb) : leading(k, n, ldb), &beta, c,
                                leading(m, n, ldc), narrow(count)...));
    }
  cublas-gemv: |
    // y = alpha * op(a) * x + beta * y for a column-major matrix, on the current stream.
    template <typename T, typename Gemv>
    static void cublas_gemv(Gemv gemv, char trans, int64_t m, int64_t n, T alpha, const T *a, int64_t lda,
                            const T *x, int64_t incx, T beta, T *y, int64_t incy) {
      if (n <= 1)
        lda = m + !m;
      for (int64_t size : {m, n, lda, incx, incy})
        TORCH_CHECK(size == static_cast<int>(size), "cuBLAS takes no size of ", size);
      const char lower = trans | 0x20;
      TORCH_CHECK(lower == 'n' || lower == 't' || lower == 'c', "trans must be n, t or c, not ", trans);
      TORCH_CUDABLAS_CHECK(gemv(at::cuda::getCurrentCUDABlasHandle(), lower == 'n' ? CUBLAS_OP_N : CUBLAS_OP_T,
                                m, n, &alpha, a, lda, x, incx, &beta, y, incy));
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
      if (m == 0 || n == 0)
        return;
      if (trans != 'n' && trans != 'N')
        std::swap(m, n);
      blas_matrix('t', y, m, 1, incy)
          .addmm_(blas_matrix(trans, a, m, n, lda), blas_matrix('t', x, n, 1, incx), beta, alpha);
    }

rules:
  - id: cuda-blas-${id}gemm
    for_each: blas-types
    helper: cublas-gemm
    match: THCudaBlas_${letter}gemm($state, $rest...)
    replace: cublas_gemm<${type}>(cublas${letter}gemm, $rest...)
    since: "1.4"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    advice: to keep the class of the exception, call cuBLAS yourself and throw std::runtime_error if it fails
    examples:
      - before: |
          extern THCState *state;
          void f(${type} *p) { THCudaBlas_${letter}gemm(state, 'n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }
        after: void f(${type} *p) { cublas_gemm<${type}>(cublas${letter}gemm, 'n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }

  - id: cuda-blas-${id}gemm-batched
    for_each: blas-types
    helper: cublas-gemm
    match: THCudaBlas_${letter}gemmBatched($state, $rest...)
    replace: cublas_gemm<${type}>(cublas${letter}gemmBatched, $rest...)
    since: "1.4"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    advice: to keep the class of the exception, call cuBLAS yourself and throw std::runtime_error if it fails
    examples:
      - before: |
          extern THCState *state;
          void f(const ${type} **in, ${type} **out) { THCudaBlas_${letter}gemmBatched(state, 'n', 'n', 2, 3, 4, 1, in, 2, in, 4, 0, out, 2, 8); }
        after: void f(const ${type} **in, ${type} **out) { cublas_gemm<${type}>(cublas${letter}gemmBatched, 'n', 'n', 2, 3, 4, 1, in, 2, in, 4, 0, out, 2, 8); }

  - id: cuda-blas-${id}gemv
    for_each: blas-types
    helper: cublas-gemv
    match: THCudaBlas_${letter}gemv($state, $rest...)
    replace: cublas_gemv<${type}>(cublas${letter}gemv, $rest...)
    since: "1.4"
    changes_exception: [std::runtime_error, c10::Error, c10::EnforceNotMet]
    why: >-
      The helper keeps the column-major layout, the current stream and the repair of leading
      dimensions.
    advice: to keep the class of the exception, call cuBLAS yourself and throw std::runtime_error if it fails
    examples:
      - before: |
          extern THCState *state;
          void f(${type} *p) { THCudaBlas_${letter}gemv(state, 't', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
        after: void f(${type} *p) { cublas_gemv<${type}>(cublas${letter}gemv, 't', 2, 3, 1, p, 2, p, 1, 0, p, 1); }

  - id: ${type}-blas-gemm
    for_each: blas-types
    helper: cpu-blas
    function: TH${name}Blas_gemm
    rename: cpu_gemm<${type}>
    why: BLAS is column-major and ATen is not; the helper describes the same memory with strides.
    examples:
      - before: void f(${type} *p) { TH${name}Blas_gemm('n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }
        after: void f(${type} *p) { cpu_gemm<${type}>('n', 't', 2, 3, 4, 1, p, 2, p, 3, 0, p, 2); }

  - id: ${type}-blas-gemv
    for_each: blas-types
    helper: cpu-blas
    function: TH${name}Blas_gemv
    rename: cpu_gemv<${type}>
    why: BLAS is column-major and ATen is not; the helper describes the same memory with strides.
    examples:
      - before: void f(${type} *p) { TH${name}Blas_gemv('t', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
        after: void f(${type} *p) { cpu_gemv<${type}>('t', 2, 3, 1, p, 2, p, 1, 0, p, 1); }
