// TH's column-major matrix products on the CPU.
#pragma once

#include "deprecation.h"

#include <ATen/ATen.h>

namespace tensorlift {
namespace legacy {

inline bool transposes(char flag) { return flag != 'n' && flag != 'N'; }

/// A column-major matrix, or a vector as one column.
template <typename T>
struct Matrix {
  const T *data;
  int64_t rows, columns, rowStep, columnStep;

  /// `op(a)` in BLAS terms, of `rows` by `columns`.
  static Matrix operand(char flag, const T *data, int64_t rows, int64_t columns, int64_t leading) {
    return transposes(flag) ? Matrix{data, rows, columns, leading, 1}
                            : Matrix{data, rows, columns, 1, leading};
  }

  T &operator()(int64_t row, int64_t column) const {
    return const_cast<T &>(data[row * rowStep + column * columnStep]);
  }
  at::Tensor view() const {
    return at::from_blob(const_cast<T *>(data), {rows, columns}, {rowStep, columnStep},
                         at::TensorOptions(c10::CppTypeToScalarType<T>::value));
  }
};

/// `c = alpha * a * b + beta * c`. What a factor of zero multiplies is not read.
template <typename T>
void multiplyAdd(T alpha, Matrix<T> a, Matrix<T> b, T beta, Matrix<T> c) {
#ifdef TENSORLIFT_ATEN // The runtime has no arithmetic.
  for (int64_t column = 0; column < c.columns; ++column)
    for (int64_t row = 0; row < c.rows; ++row) {
      T sum = 0;
      for (int64_t i = 0; i < a.columns && alpha != 0; ++i)
        sum += a(row, i) * b(i, column);
      c(row, column) = alpha * sum + (beta == 0 ? 0 : beta * c(row, column));
    }
#else
  c.view().addmm_(a.view(), b.view(), beta, alpha);
#endif
}

template <typename T>
void gemm(char transa, char transb, int64_t m, int64_t n, int64_t k, T alpha, const T *a,
          int64_t lda, const T *b, int64_t ldb, T beta, T *c, int64_t ldc) {
  multiplyAdd<T>(alpha, Matrix<T>::operand(transa, a, m, k, lda),
                 Matrix<T>::operand(transb, b, k, n, ldb), beta, {c, m, n, 1, ldc});
}

template <typename T>
void gemv(char trans, int64_t m, int64_t n, T alpha, const T *a, int64_t lda, const T *x,
          int64_t incx, T beta, T *y, int64_t incy) {
  if (m == 0 || n == 0) // Unlike gemm, BLAS's gemv then does not scale its result.
    return;
  const int64_t rows = transposes(trans) ? n : m, columns = transposes(trans) ? m : n;
  multiplyAdd<T>(alpha, Matrix<T>::operand(trans, a, rows, columns, lda), {x, columns, 1, incx, 1},
                 beta, {y, rows, 1, incy, 1});
}

} // namespace legacy
} // namespace tensorlift

#ifndef THFloatBlas_gemm
TENSORLIFT_OLD_NAME("use at::addmm, which is row-major [thc/float-blas-gemm]")
inline void THFloatBlas_gemm(char transa, char transb, int64_t m, int64_t n, int64_t k, float alpha,
                             const float *a, int64_t lda, const float *b, int64_t ldb, float beta,
                             float *c, int64_t ldc) {
  tensorlift::legacy::gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}
#endif

#ifndef THFloatBlas_gemv
TENSORLIFT_OLD_NAME("use at::addmv, which is row-major [thc/float-blas-gemv]")
inline void THFloatBlas_gemv(char trans, int64_t m, int64_t n, float alpha, const float *a,
                             int64_t lda, const float *x, int64_t incx, float beta, float *y,
                             int64_t incy) {
  tensorlift::legacy::gemv(trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
#endif

#ifndef THDoubleBlas_gemm
TENSORLIFT_OLD_NAME("use at::addmm, which is row-major [thc/double-blas-gemm]")
inline void THDoubleBlas_gemm(char transa, char transb, int64_t m, int64_t n, int64_t k,
                              double alpha, const double *a, int64_t lda, const double *b,
                              int64_t ldb, double beta, double *c, int64_t ldc) {
  tensorlift::legacy::gemm(transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}
#endif

#ifndef THDoubleBlas_gemv
TENSORLIFT_OLD_NAME("use at::addmv, which is row-major [thc/double-blas-gemv]")
inline void THDoubleBlas_gemv(char trans, int64_t m, int64_t n, double alpha, const double *a,
                              int64_t lda, const double *x, int64_t incx, double beta, double *y,
                              int64_t incy) {
  tensorlift::legacy::gemv(trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
#endif
