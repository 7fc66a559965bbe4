// The 8-bit floating-point types: one byte in memory, `float` in arithmetic.
#pragma once

#include <c10/macros/Macros.h>
#include <tensorlift/scalar/ScalarType.h>

namespace c10 {
inline namespace stable_abi {

/// How a format spells the numbers that are not finite.
enum class Float8Specials : uint8_t {
  IEEE,         ///< The highest exponent is for infinity and NaN.
  Finite,       ///< `fn`: no infinity, and all ones is NaN.
  UnsignedZero, ///< `fnuz`: no infinity, and what would be -0 is NaN.
};

template <int kFractionBits, int kBias, Float8Specials kSpecials>
struct Float8 {
  struct from_bits_t {};
  C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }

  static constexpr uint32_t kInfinity = 0x7f >> kFractionBits << kFractionBits;
  static constexpr uint32_t kNaN = kSpecials == Float8Specials::UnsignedZero ? 0x80 : 0x7f;
  static constexpr uint32_t kMax = (kSpecials == Float8Specials::IEEE ? kInfinity : kNaN) - 1;

  uint8_t x;

  Float8() = default;
  C10_HOST_DEVICE constexpr Float8(uint8_t bits, from_bits_t) : x(bits) {}
  C10_HOST_DEVICE Float8(float value) : x(static_cast<uint8_t>(encode(value))) {}

  C10_HOST_DEVICE bool isnan() const {
    return kSpecials == Float8Specials::UnsignedZero
               ? x == kNaN
               : (x & 0x7fU) > kMax + (kSpecials == Float8Specials::IEEE);
  }
  C10_HOST_DEVICE bool isinf() const {
    return kSpecials == Float8Specials::IEEE && (x & 0x7fU) == kInfinity;
  }

  C10_HOST_DEVICE operator float() const {
    const uint32_t magnitude = x & 0x7fU;
    if (isnan())
      return asFloat(0x7fc00000);
    const float value = isinf() ? asFloat(0x7f800000)
                        : magnitude >> kFractionBits == 0
                            ? static_cast<float>(magnitude) * smallest()
                            : asFloat((magnitude << kDropped) + kRebias);
    return x & 0x80 ? -value : value;
  }

private:
  static constexpr int kDropped = 23 - kFractionBits;
  /// The difference between the exponent biases of `float` and of this, in a float's position.
  static constexpr uint32_t kRebias = uint32_t{127 - kBias} << 23;

  C10_HOST_DEVICE static float asFloat(uint32_t bits) {
    return ::tensorlift::detail::bitCast<float>(bits);
  }
  C10_HOST_DEVICE static uint32_t asBits(float value) {
    return ::tensorlift::detail::bitCast<uint32_t>(value);
  }
  C10_HOST_DEVICE static float smallest() { return 1.0F / float{1 << (kBias + kFractionBits - 1)}; }

  C10_HOST_DEVICE static uint32_t encode(float value) {
    const uint32_t sign = asBits(value) >> 24 & 0x80, magnitude = asBits(value) & 0x7fffffff;
    if (magnitude > 0x7f800000)
      return sign | kNaN;
    // Floats from 2^23 up are whole numbers, so this addition does the rounding.
    const uint32_t rounded =
        magnitude < kRebias + (1U << 23)
            ? asBits(asFloat(magnitude) / smallest() + 0x1p23F) & 0xff
            : ::tensorlift::detail::shiftRounding(magnitude - kRebias, kDropped);
    if (rounded > kMax)
      return sign | (kSpecials == Float8Specials::IEEE     ? kInfinity
                     : kSpecials == Float8Specials::Finite ? kMax
                                                           : kNaN);
    return rounded == 0 && kSpecials == Float8Specials::UnsignedZero ? 0 : sign | rounded;
  }
};

using Float8_e5m2 = Float8<2, 15, Float8Specials::IEEE>;
using Float8_e4m3fn = Float8<3, 7, Float8Specials::Finite>;
using Float8_e5m2fnuz = Float8<2, 16, Float8Specials::UnsignedZero>;
using Float8_e4m3fnuz = Float8<3, 8, Float8Specials::UnsignedZero>;

/// Arithmetic on two of a type stays 8 bits wide. With `float` the built-in operators apply.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_OPERATOR(op)                                                                    \
  template <int kBits, int kBias, Float8Specials kSpecials>                                        \
  C10_HOST_DEVICE auto operator op(Float8<kBits, kBias, kSpecials> a,                              \
                                   Float8<kBits, kBias, kSpecials> b) {                            \
    return decltype(a)(static_cast<float>(a) op static_cast<float>(b));                            \
  }                                                                                                \
  template <int kBits, int kBias, Float8Specials kSpecials, class B>                               \
  C10_HOST_DEVICE auto &operator op## = (Float8<kBits, kBias, kSpecials> & a, B b) {               \
    return a = a op Float8<kBits, kBias, kSpecials>(b);                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
TENSORLIFT_OPERATOR(+)
TENSORLIFT_OPERATOR(-)
TENSORLIFT_OPERATOR(*)
TENSORLIFT_OPERATOR(/)
#undef TENSORLIFT_OPERATOR

/// A power of two: the exponent of a `float`, alone. It is the scale of a block of numbers.
struct Float8_e8m0fnu {
  struct from_bits_t {};
  C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }

  uint8_t x;

  Float8_e8m0fnu() = default;
  C10_HOST_DEVICE constexpr Float8_e8m0fnu(uint8_t bits, from_bits_t) : x(bits) {}
  C10_HOST_DEVICE Float8_e8m0fnu(float value) {
    const uint32_t magnitude = ::tensorlift::detail::bitCast<uint32_t>(value) & 0x7fffffff;
    const uint32_t half = magnitude >= 0x7f800000 ? 0 : magnitude >> 23 ? 0x400000 : 0x3fffff;
    x = static_cast<uint8_t>((magnitude + half) >> 23);
  }

  C10_HOST_DEVICE bool isnan() const { return x == 0xff; }
  C10_HOST_DEVICE operator float() const {
    return ::tensorlift::detail::bitCast<float>(uint32_t{x} << 23 |
                                                (x == 0 || isnan() ? 0x400000 : 0));
  }
};

/// Two numbers of four bits, which only the GPU's instructions can read.
struct Float4_e2m1fn_x2 {
  uint8_t val_;

  Float4_e2m1fn_x2() = default;
  C10_HOST_DEVICE explicit Float4_e2m1fn_x2(uint8_t bits) : val_(bits) {}
};

} // namespace stable_abi
} // namespace c10

template <int kFractionBits, int kBias, c10::Float8Specials kSpecials>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): it is for a type of our own.
class std::numeric_limits<c10::Float8<kFractionBits, kBias, kSpecials>> {
  using T = c10::Float8<kFractionBits, kBias, kSpecials>;

  C10_HOST_DEVICE static constexpr T bits(uint32_t x) {
    return T(static_cast<uint8_t>(x), T::from_bits());
  }

public:
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false;
  static constexpr bool has_quiet_NaN = true;
  static constexpr bool has_infinity = kSpecials == c10::Float8Specials::IEEE;
  static constexpr int digits = kFractionBits + 1;

  C10_HOST_DEVICE static constexpr T min() { return bits(1 << kFractionBits); }
  C10_HOST_DEVICE static constexpr T max() { return bits(T::kMax); }
  C10_HOST_DEVICE static constexpr T lowest() { return bits(0x80 | T::kMax); }
  C10_HOST_DEVICE static constexpr T epsilon() {
    return bits((kBias - kFractionBits) << kFractionBits);
  }
  C10_HOST_DEVICE static constexpr T denorm_min() { return bits(1); }
  C10_HOST_DEVICE static constexpr T quiet_NaN() { return bits(T::kNaN); }
  C10_HOST_DEVICE static constexpr T infinity() {
    return bits(has_infinity ? T::kInfinity : T::kNaN);
  }
};

#define TENSORLIFT_DECLARE_TYPE(Name)                                                              \
  template <>                                                                                      \
  struct tensorlift::CppTypeToScalarType<c10::Name>                                                \
      : std::integral_constant<ScalarType, ScalarType::Name> {};                                   \
  template <>                                                                                      \
  struct tensorlift::ScalarTypeToCPPType<tensorlift::ScalarType::Name> : TypeTag<c10::Name> {};
TENSORLIFT_DECLARE_TYPE(Float8_e5m2)
TENSORLIFT_DECLARE_TYPE(Float8_e4m3fn)
TENSORLIFT_DECLARE_TYPE(Float8_e5m2fnuz)
TENSORLIFT_DECLARE_TYPE(Float8_e4m3fnuz)
TENSORLIFT_DECLARE_TYPE(Float8_e8m0fnu)
TENSORLIFT_DECLARE_TYPE(Float4_e2m1fn_x2)
#undef TENSORLIFT_DECLARE_TYPE
