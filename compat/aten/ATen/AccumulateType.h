#pragma once

#include <c10/core/TensorOptions.h>

namespace at {
inline namespace without_pytorch {

/// The type in which to sum many `T`. A GPU stays with `float`, since its `double` is slow.
template <typename T, bool is_cuda>
struct AccumulateType {
  using type = std::conditional_t<
      std::is_same_v<T, bool>, bool,
      std::conditional_t<
          std::is_integral_v<T>, int64_t,
          std::conditional_t<sizeof(T) <= 2 || (sizeof(T) == 4 && is_cuda), float, double>>>;
};
template <typename T, bool is_cuda>
struct AccumulateType<c10::complex<T>, is_cuda> {
  using type = c10::complex<typename AccumulateType<T, is_cuda>::type>;
};

template <typename T, bool is_cuda>
// NOLINTNEXTLINE(readability-redundant-typename): C++17 needs it.
using acc_type = typename AccumulateType<T, is_cuda>::type;
template <typename T, DeviceType device>
using acc_type_device = acc_type<T, device != kCPU>;

inline ScalarType toAccumulateType(ScalarType type, bool is_cuda) {
  if (::tensorlift::isFloat8Type(type))
    return kFloat;
  return ::tensorlift::visitScalarType(type, [is_cuda](auto tag) {
    using T = typename decltype(tag)::type; // NOLINT(readability-redundant-typename)
    return is_cuda ? CppTypeToScalarType<acc_type<T, true>>::value
                   : CppTypeToScalarType<acc_type<T, false>>::value;
  });
}
inline ScalarType toAccumulateType(ScalarType type, DeviceType device) {
  return toAccumulateType(type, device != kCPU);
}

} // namespace without_pytorch
} // namespace at
