// The standard library's functions for the 16-bit types. They compute in `float`, and round back.
#pragma once

#include <c10/core/ScalarType.h>

#include <cmath>

namespace c10 {
inline namespace without_pytorch {
template <class T>
struct is_reduced_floating_point : std::bool_constant<::tensorlift::detail::isFloat16<T>> {};
template <class T>
inline constexpr bool is_reduced_floating_point_v = is_reduced_floating_point<T>::value;
} // namespace without_pytorch
} // namespace c10

// NOLINTBEGIN(bugprone-std-namespace-modification): PyTorch puts them there.
namespace std {

#define TENSORLIFT_UNARY(name)                                                                     \
  template <class Format>                                                                          \
  tensorlift::Float16<Format> name(tensorlift::Float16<Format> x) {                                \
    return name(float(x));                                                                         \
  }
// clang-format off
TENSORLIFT_UNARY(abs) TENSORLIFT_UNARY(acos) TENSORLIFT_UNARY(asin) TENSORLIFT_UNARY(atan)
TENSORLIFT_UNARY(atanh) TENSORLIFT_UNARY(ceil) TENSORLIFT_UNARY(cos) TENSORLIFT_UNARY(cosh)
TENSORLIFT_UNARY(erf) TENSORLIFT_UNARY(erfc) TENSORLIFT_UNARY(exp) TENSORLIFT_UNARY(expm1)
TENSORLIFT_UNARY(floor) TENSORLIFT_UNARY(lgamma) TENSORLIFT_UNARY(log) TENSORLIFT_UNARY(log10)
TENSORLIFT_UNARY(log1p) TENSORLIFT_UNARY(log2) TENSORLIFT_UNARY(nearbyint) TENSORLIFT_UNARY(sin)
TENSORLIFT_UNARY(sinh) TENSORLIFT_UNARY(sqrt) TENSORLIFT_UNARY(tan) TENSORLIFT_UNARY(tanh)
TENSORLIFT_UNARY(trunc)
// clang-format on
#undef TENSORLIFT_UNARY

                            template <class Format>
                            tensorlift::Float16<Format> rsqrt(tensorlift::Float16<Format> x) {
  return static_cast<float>(1.0 / sqrt(float(x)));
}
template <class Format>
tensorlift::Float16<Format> pow(tensorlift::Float16<Format> base, double exponent) {
  return static_cast<float>(pow(float(base), exponent));
}
template <class Format>
tensorlift::Float16<Format> pow(tensorlift::Float16<Format> base,
                                tensorlift::Float16<Format> exponent) {
  return pow(float(base), float(exponent));
}
template <class Format>
tensorlift::Float16<Format> fmod(tensorlift::Float16<Format> x, tensorlift::Float16<Format> y) {
  return fmod(float(x), float(y));
}

} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
