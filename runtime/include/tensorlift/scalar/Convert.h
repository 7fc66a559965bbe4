// The one definition of a cast between element types, for host and device alike.
#pragma once

#include <tensorlift/scalar/Complex.h>
#include <tensorlift/scalar/Float16.h>

namespace tensorlift {
namespace detail {

template <class T>
inline constexpr bool isFloat16 = std::is_same_v<T, Half> || std::is_same_v<T, BFloat16>;

/// Truncates, with a result where C++ has none: the nearest limit, and zero for NaN.
template <class Signed, class Float>
TENSORLIFT_HOST_DEVICE Signed saturate(Float value) {
  constexpr auto max = static_cast<Signed>(~std::make_unsigned_t<Signed>() >> 1);
  constexpr Signed min = -max - 1;
  constexpr auto floor = static_cast<Float>(min);
  const Float inRange = value >= floor && value < -floor ? value : Float();
  return value >= -floor ? max : value < floor ? min : static_cast<Signed>(inRange);
}

template <class Integer, class Float>
TENSORLIFT_HOST_DEVICE Integer truncate(Float value) {
  if constexpr (std::is_unsigned_v<Integer> && sizeof(Integer) == 8) {
    if (value >= Float(0x1p63))
      return value < Float(0x1p64) ? static_cast<Integer>(value) : ~Integer();
  }
  // Going through a signed type makes -1.0 wrap to 255 in a byte, as it does in ATen.
  constexpr bool fitsInt32 = sizeof(Integer) < 4 || std::is_same_v<Integer, int32_t>;
  return static_cast<Integer>(saturate<std::conditional_t<fitsInt32, int32_t, int64_t>>(value));
}

} // namespace detail

/// Casts as `Tensor::to` does. Defined for every input.
template <class To, class From>
TENSORLIFT_HOST_DEVICE To convert(From value) {
  if constexpr (std::is_same_v<To, From>)
    return value;
  else if constexpr (detail::isFloat16<From>)
    return convert<To>(static_cast<float>(value));
  else if constexpr (std::is_same_v<To, bool>)
    return value != From();
  else if constexpr (is_complex<From>::value && is_complex<To>::value)
    return To(value);
  else if constexpr (is_complex<From>::value)
    return convert<To>(value.real());
  else if constexpr (is_complex<To>::value)
    // NOLINTNEXTLINE(readability-redundant-typename): C++17 needs it.
    return To(static_cast<typename To::value_type>(value));
  else if constexpr (detail::isFloat16<To>)
    return To(static_cast<float>(value));
  else if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>)
    return detail::truncate<To>(value);
  else
    return static_cast<To>(value); // NOLINT(bugprone-signed-char-misuse): int8_t is a number here.
}

} // namespace tensorlift
