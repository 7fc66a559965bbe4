// The standard library's functions of complex numbers, for `c10::complex` and in device code too.
#pragma once

#include <c10/core/ScalarType.h>

#include <cmath>
#include <complex>

#ifdef __CUDACC__
#include <thrust/complex.h>
#endif

namespace tensorlift::complex_math {

#ifdef __CUDACC__
namespace library = ::thrust;
#else
namespace library = ::std;
#endif

template <class T>
C10_HOST_DEVICE library::complex<T> toLibrary(complex<T> z) {
  return {z.real(), z.imag()};
}
template <class T>
C10_HOST_DEVICE complex<T> fromLibrary(library::complex<T> z) {
  return {z.real(), z.imag()};
}
template <class T>
C10_HOST_DEVICE T fromLibrary(T real) {
  return real;
}

template <class T>
C10_HOST_DEVICE constexpr T real(const complex<T> &z) {
  return z.real();
}
template <class T>
C10_HOST_DEVICE constexpr T imag(const complex<T> &z) {
  return z.imag();
}
template <class T>
C10_HOST_DEVICE complex<T> pow(const complex<T> &base,
                               const std::common_type_t<complex<T>> &exponent) {
  return fromLibrary(library::pow(toLibrary(base), toLibrary(exponent)));
}

} // namespace tensorlift::complex_math

namespace c10 {
inline namespace without_pytorch {
template <class T>
C10_HOST_DEVICE complex<T> polar(const T &radius, const T &angle = T()) {
  return ::tensorlift::complex_math::fromLibrary(
      ::tensorlift::complex_math::library::polar(radius, angle));
}
} // namespace without_pytorch
} // namespace c10

// NOLINTBEGIN(bugprone-std-namespace-modification): PyTorch puts them there.
namespace std {
using tensorlift::complex_math::imag;
using tensorlift::complex_math::pow;
using tensorlift::complex_math::real;
} // namespace std

#define TENSORLIFT_IN_STD(name)                                                                    \
  namespace tensorlift::complex_math {                                                             \
  template <class T>                                                                               \
  C10_HOST_DEVICE auto name(const complex<T> &z) {                                                 \
    return fromLibrary(library::name(toLibrary(z)));                                               \
  }                                                                                                \
  }                                                                                                \
  namespace std {                                                                                  \
  using tensorlift::complex_math::name;                                                            \
  }
#define TENSORLIFT_GLOBAL_TOO(name) TENSORLIFT_IN_STD(name) using tensorlift::complex_math::name;

TENSORLIFT_IN_STD(abs)
TENSORLIFT_IN_STD(arg)
TENSORLIFT_IN_STD(conj)
TENSORLIFT_IN_STD(norm)
TENSORLIFT_GLOBAL_TOO(acos)
TENSORLIFT_GLOBAL_TOO(acosh)
TENSORLIFT_GLOBAL_TOO(asin)
TENSORLIFT_GLOBAL_TOO(asinh)
TENSORLIFT_GLOBAL_TOO(atan)
TENSORLIFT_GLOBAL_TOO(atanh)
TENSORLIFT_GLOBAL_TOO(cos)
TENSORLIFT_GLOBAL_TOO(cosh)
TENSORLIFT_GLOBAL_TOO(exp)
TENSORLIFT_GLOBAL_TOO(log)
TENSORLIFT_GLOBAL_TOO(log10)
TENSORLIFT_GLOBAL_TOO(sin)
TENSORLIFT_GLOBAL_TOO(sinh)
TENSORLIFT_GLOBAL_TOO(sqrt)
TENSORLIFT_GLOBAL_TOO(tan)
TENSORLIFT_GLOBAL_TOO(tanh)
using tensorlift::complex_math::pow;
// NOLINTEND(bugprone-std-namespace-modification)

#undef TENSORLIFT_GLOBAL_TOO
#undef TENSORLIFT_IN_STD
