#pragma once

#include <c10/core/ScalarType.h>

#include <limits>

namespace at {
inline namespace without_pytorch {

/// Limits that device code can use. The bounds are infinite where the type allows.
template <typename T>
struct numeric_limits {
  C10_HOST_DEVICE static T lowest() { return T(kLowest); }
  C10_HOST_DEVICE static T max() { return T(kMax); }
  C10_HOST_DEVICE static T lower_bound() { return T(Limits::has_infinity ? -kInfinity : kLowest); }
  C10_HOST_DEVICE static T upper_bound() { return T(Limits::has_infinity ? kInfinity : kMax); }

private:
  // Device code can read only constants of built-in types.
  using Builtin = std::conditional_t<std::is_arithmetic_v<T>, T, float>;
  using Limits = std::numeric_limits<Builtin>;
  static constexpr Builtin kMax = [] {
    if constexpr (std::is_arithmetic_v<T>)
      return Limits::max();
    else
      return std::is_same_v<T, Half> ? 0x1.ffcp15F : 0x1.fep127F;
  }();
  static constexpr Builtin kLowest = std::is_arithmetic_v<T> ? Limits::lowest() : Builtin(-kMax);
  static constexpr Builtin kInfinity = Limits::infinity();
};

} // namespace without_pytorch
} // namespace at
