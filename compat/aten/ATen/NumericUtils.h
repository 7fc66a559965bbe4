// Tests and functions of one number of any element type, in device code too.
#pragma once

#include <c10/core/ScalarType.h>

#include <cmath>

namespace at {
inline namespace without_pytorch {

template <class T>
C10_HOST_DEVICE bool _isnan(T value) { // NOLINT(bugprone-reserved-identifier): PyTorch's name.
  if constexpr (::tensorlift::is_complex<T>::value)
    return _isnan(value.real()) || _isnan(value.imag());
  else if constexpr (std::is_integral_v<T>)
    return false;
  else
    return std::isnan(std::conditional_t<std::is_class_v<T>, float, T>(value));
}

template <class T>
C10_HOST_DEVICE bool _isinf(T value) { // NOLINT(bugprone-reserved-identifier): PyTorch's name.
  if constexpr (std::is_integral_v<T>)
    return false;
  else
    return std::isinf(std::conditional_t<std::is_class_v<T>, float, T>(value));
}

// As in PyTorch, a GPU takes the fast and less exact way for anything but `double`.
#ifdef __CUDA_ARCH__
#define TENSORLIFT_FAST(name, fast) std::is_same_v<T, double> ? T(::name(double(x))) : T(fast)
#else
#define TENSORLIFT_FAST(name, fast) T(::name(x))
#endif
#define TENSORLIFT_UNARY(name, fast)                                                               \
  template <class T, class = std::enable_if_t<std::is_convertible_v<T, double>>>                   \
  C10_HOST_DEVICE T name(T x) {                                                                    \
    return TENSORLIFT_FAST(name, fast);                                                            \
  }
TENSORLIFT_UNARY(exp, __expf(x))
TENSORLIFT_UNARY(log, __logf(x))
TENSORLIFT_UNARY(log1p, __logf(1.0F + x))
TENSORLIFT_UNARY(tan, __tanf(x))
#undef TENSORLIFT_UNARY
#undef TENSORLIFT_FAST

} // namespace without_pytorch
} // namespace at
