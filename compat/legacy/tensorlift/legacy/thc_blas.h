// THC's column-major matrix products, on the current stream.
#pragma once

#include "thc_state.h"

#include <algorithm>
#include <climits>

namespace tensorlift {
namespace legacy {

/// One dimension of a call to cuBLAS, which counts in `int`.
inline int blasInt(int64_t value) {
  if (value > INT_MAX || value < INT_MIN)
    throwFormatted(__FILE__, __LINE__, "", "cuBLAS takes no size above %d", INT_MAX);
  return static_cast<int>(value);
}

inline cublasOperation_t blasOperation(char flag) {
  switch (flag) {
  case 'n':
  case 'N':
    return CUBLAS_OP_N;
  case 't':
  case 'T':
    return CUBLAS_OP_T;
  case 'c':
  case 'C':
    return CUBLAS_OP_C;
  default:
    throwFormatted(__FILE__, __LINE__, "", "trans must be one of t, n and c, not '%c'", flag);
  }
}

/// The leading dimension of `op(a)`, of `rows` by `columns`. The stride of a tensor's only column
/// can be anything, and cuBLAS refuses one below the column's length.
inline int leadingDimension(char flag, int64_t rows, int64_t columns, int64_t given) {
  if (blasOperation(flag) != CUBLAS_OP_N)
    std::swap(rows, columns);
  return blasInt(columns <= 1 ? std::max<int64_t>(rows, 1) : given);
}

/// Calls a plain or a batched `cublas?gemm`.
template <typename Gemm, typename T, typename Input, typename Output, typename... Batch>
void cudaGemm(Gemm gemm, char transa, char transb, int64_t m, int64_t n, int64_t k, T alpha,
              Input a, int64_t lda, Input b, int64_t ldb, T beta, Output c, int64_t ldc,
              Batch... count) {
  checkCublas(gemm(at::cuda::getCurrentCUDABlasHandle(), blasOperation(transa),
                   blasOperation(transb), blasInt(m), blasInt(n), blasInt(k), &alpha, a,
                   leadingDimension(transa, m, k, lda), b, leadingDimension(transb, k, n, ldb),
                   &beta, c, leadingDimension('n', m, n, ldc), blasInt(count)...),
              __FILE__, __LINE__);
}

template <typename Gemv, typename T>
void cudaGemv(Gemv gemv, char trans, int64_t m, int64_t n, T alpha, const T *a, int64_t lda,
              const T *x, int64_t incx, T beta, T *y, int64_t incy) {
  checkCublas(gemv(at::cuda::getCurrentCUDABlasHandle(), blasOperation(trans), blasInt(m),
                   blasInt(n), &alpha, a, leadingDimension('n', m, n, lda), x, blasInt(incx), &beta,
                   y, blasInt(incy)),
              __FILE__, __LINE__);
}

} // namespace legacy
} // namespace tensorlift

#ifndef THCudaBlas_Sgemm
TENSORLIFT_OLD_NAME("use cublasSgemm or at::addmm [thc/cuda-blas-sgemm]")
inline void THCudaBlas_Sgemm(THCState *, char transa, char transb, int64_t m, int64_t n, int64_t k,
                             float alpha, const float *a, int64_t lda, const float *b, int64_t ldb,
                             float beta, float *c, int64_t ldc) {
  tensorlift::legacy::cudaGemm(cublasSgemm, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c,
                               ldc);
}
#endif

#ifndef THCudaBlas_SgemmBatched
TENSORLIFT_OLD_NAME("use cublasSgemmBatched or at::baddbmm [thc/cuda-blas-sgemm-batched]")
inline void THCudaBlas_SgemmBatched(THCState *, char transa, char transb, int64_t m, int64_t n,
                                    int64_t k, float alpha, const float *const *a, int64_t lda,
                                    const float *const *b, int64_t ldb, float beta, float *const *c,
                                    int64_t ldc, int64_t count) {
  tensorlift::legacy::cudaGemm(cublasSgemmBatched, transa, transb, m, n, k, alpha, a, lda, b, ldb,
                               beta, c, ldc, count);
}
#endif

#ifndef THCudaBlas_Sgemv
TENSORLIFT_OLD_NAME("use cublasSgemv or at::addmv [thc/cuda-blas-sgemv]")
inline void THCudaBlas_Sgemv(THCState *, char trans, int64_t m, int64_t n, float alpha,
                             const float *a, int64_t lda, const float *x, int64_t incx, float beta,
                             float *y, int64_t incy) {
  tensorlift::legacy::cudaGemv(cublasSgemv, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
#endif

#ifndef THCudaBlas_Dgemm
TENSORLIFT_OLD_NAME("use cublasDgemm or at::addmm [thc/cuda-blas-dgemm]")
inline void THCudaBlas_Dgemm(THCState *, char transa, char transb, int64_t m, int64_t n, int64_t k,
                             double alpha, const double *a, int64_t lda, const double *b,
                             int64_t ldb, double beta, double *c, int64_t ldc) {
  tensorlift::legacy::cudaGemm(cublasDgemm, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c,
                               ldc);
}
#endif

#ifndef THCudaBlas_DgemmBatched
TENSORLIFT_OLD_NAME("use cublasDgemmBatched or at::baddbmm [thc/cuda-blas-dgemm-batched]")
inline void THCudaBlas_DgemmBatched(THCState *, char transa, char transb, int64_t m, int64_t n,
                                    int64_t k, double alpha, const double *const *a, int64_t lda,
                                    const double *const *b, int64_t ldb, double beta,
                                    double *const *c, int64_t ldc, int64_t count) {
  tensorlift::legacy::cudaGemm(cublasDgemmBatched, transa, transb, m, n, k, alpha, a, lda, b, ldb,
                               beta, c, ldc, count);
}
#endif

#ifndef THCudaBlas_Dgemv
TENSORLIFT_OLD_NAME("use cublasDgemv or at::addmv [thc/cuda-blas-dgemv]")
inline void THCudaBlas_Dgemv(THCState *, char trans, int64_t m, int64_t n, double alpha,
                             const double *a, int64_t lda, const double *x, int64_t incx,
                             double beta, double *y, int64_t incy) {
  tensorlift::legacy::cudaGemv(cublasDgemv, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
#endif
