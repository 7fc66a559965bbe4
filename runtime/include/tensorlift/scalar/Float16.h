// `Half` and `BFloat16`: 16 bits in memory, `float` in arithmetic.
#pragma once

#include <tensorlift/support/Macros.h>

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

namespace tensorlift {
namespace detail {

template <class To, class From>
TENSORLIFT_HOST_DEVICE inline To bitCast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

/// Drops the low `count` bits, rounding to nearest and ties to even.
TENSORLIFT_HOST_DEVICE constexpr uint32_t shiftRounding(uint32_t bits, int count) {
  return (bits + (1U << (count - 1)) - 1 + ((bits >> count) & 1)) >> count;
}

/// IEEE 754 binary16.
struct HalfFormat {
  static constexpr int kExponentBits = 5;
  /// The difference between the exponent biases of `float` and of this, in a float's position.
  static constexpr uint32_t kRebias = (127U - 15U) << 23;

  TENSORLIFT_HOST_DEVICE static uint16_t encode(float value) {
#ifdef __CUDA_ARCH__
    return __half_as_ushort(__float2half_rn(value));
#else
    const auto bits = bitCast<uint32_t>(value);
    const uint32_t magnitude = bits & 0x7fffffff;
    // Floats in [0.5, 1) are 2^-24 apart, like subnormal halves, so this addition does the
    // rounding.
    const uint32_t subnormal = bitCast<uint32_t>(bitCast<float>(magnitude) + 0.5F) & 0x7ff;
    const uint32_t normal = shiftRounding(magnitude - kRebias, 13);
    const uint32_t finite = magnitude < kRebias + (1U << 23) ? subnormal : normal;
    const uint32_t number = finite < 0x7c00 ? finite : 0x7c00;
    return static_cast<uint16_t>((bits >> 16 & 0x8000) |
                                 (magnitude > 0x7f800000 ? 0x7e00 : number));
#endif
  }

  TENSORLIFT_HOST_DEVICE static float decode(uint16_t bits) {
#ifdef __CUDA_ARCH__
    return __half2float(__ushort_as_half(bits));
#else
    const int32_t magnitude = bits & 0x7fff;
    const auto subnormal = bitCast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
    // Rebiasing twice turns the all-ones exponent of infinity and NaN into that of a float.
    const uint32_t normal = (magnitude << 13) + (magnitude >= 0x7c00 ? 2 * kRebias : kRebias);
    return bitCast<float>((bits & 0x8000U) << 16 | (magnitude < 0x400 ? subnormal : normal));
#endif
  }
};

/// The upper half of a `float`.
struct BFloat16Format {
  static constexpr int kExponentBits = 8;

  TENSORLIFT_HOST_DEVICE static uint16_t encode(float value) {
    const auto bits = bitCast<uint32_t>(value);
    const bool isNaN = (bits & 0x7fffffff) > 0x7f800000;
    return static_cast<uint16_t>(isNaN ? 0x7fc0 : shiftRounding(bits, 16));
  }

  TENSORLIFT_HOST_DEVICE static float decode(uint16_t bits) {
    return bitCast<float>(uint32_t{bits} << 16);
  }
};

} // namespace detail

template <class Format>
struct Float16 {
  struct from_bits_t {};
  TENSORLIFT_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }

  uint16_t x;

  Float16() = default;
  TENSORLIFT_HOST_DEVICE constexpr Float16(uint16_t bits, from_bits_t) : x(bits) {}
  TENSORLIFT_HOST_DEVICE Float16(float value) : x(Format::encode(value)) {}
  TENSORLIFT_HOST_DEVICE operator float() const { return Format::decode(x); }

#ifdef __CUDACC__
  template <class F = Format, class = std::enable_if_t<F::kExponentBits == 5>>
  TENSORLIFT_HOST_DEVICE Float16(const __half &value) : x(__half_raw(value).x) {}

  template <class F = Format, class = std::enable_if_t<F::kExponentBits == 5>>
  TENSORLIFT_HOST_DEVICE operator __half() const {
    return __half_raw{x};
  }

  template <class F = Format, class = std::enable_if_t<F::kExponentBits == 8>>
  TENSORLIFT_HOST_DEVICE Float16(const __nv_bfloat16 &value) : x(__nv_bfloat16_raw(value).x) {}

  template <class F = Format, class = std::enable_if_t<F::kExponentBits == 8>>
  TENSORLIFT_HOST_DEVICE explicit operator __nv_bfloat16() const {
    return __nv_bfloat16_raw{x};
  }
#endif

  TENSORLIFT_HOST_DEVICE Float16 operator-() const {
    return Float16(static_cast<uint16_t>(x ^ 0x8000), from_bits());
  }
};

using Half = Float16<detail::HalfFormat>;
using BFloat16 = Float16<detail::BFloat16Format>;

#ifdef __CUDACC__
template <class Format>
// NOLINTNEXTLINE(bugprone-reserved-identifier): it overloads CUDA's function.
__device__ Float16<Format> __ldg(const Float16<Format> *address) {
  return {::__ldg(&address->x), Float16<Format>::from_bits()};
}
#endif

namespace detail {

/// Arithmetic with its own type or an integer stays 16 bits wide. With `float` or `double` the
/// built-in operators apply, and widen.
template <class A, class B, class = void>
struct NarrowResult {};
template <class F>
struct NarrowResult<Float16<F>, Float16<F>> {
  using type = Float16<F>;
};
template <class F, class Integer>
struct NarrowResult<Float16<F>, Integer, std::enable_if_t<std::is_integral_v<Integer>>> {
  using type = Float16<F>;
};
template <class Integer, class F>
struct NarrowResult<Integer, Float16<F>, std::enable_if_t<std::is_integral_v<Integer>>> {
  using type = Float16<F>;
};

} // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_FLOAT16_OPERATOR(op)                                                            \
  template <class A, class B, class Result = typename detail::NarrowResult<A, B>::type>            \
  TENSORLIFT_HOST_DEVICE Result operator op(A a, B b) {                                            \
    const Result left(static_cast<float>(a)), right(static_cast<float>(b));                        \
    return Result(static_cast<float>(left) op static_cast<float>(right));                          \
  }                                                                                                \
  template <class F, class B>                                                                      \
  TENSORLIFT_HOST_DEVICE Float16<F> &operator op## = (Float16<F> & a, B b) {                       \
    return a = a op static_cast<Float16<F>>(b);                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)
TENSORLIFT_FLOAT16_OPERATOR(+)
TENSORLIFT_FLOAT16_OPERATOR(-)
TENSORLIFT_FLOAT16_OPERATOR(*)
TENSORLIFT_FLOAT16_OPERATOR(/)
#undef TENSORLIFT_FLOAT16_OPERATOR

} // namespace tensorlift

template <class Format>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): it is for a type of our own.
class std::numeric_limits<tensorlift::Float16<Format>> : public std::numeric_limits<float> {
  using T = tensorlift::Float16<Format>;
  static constexpr int kFractionBits = 15 - Format::kExponentBits;
  static constexpr int kBias = (1 << (Format::kExponentBits - 1)) - 1;
  static constexpr int kInfinity = (2 * kBias + 1) << kFractionBits;

  TENSORLIFT_HOST_DEVICE static constexpr T bits(int x) {
    return T(static_cast<uint16_t>(x), T::from_bits());
  }
  TENSORLIFT_HOST_DEVICE static constexpr T powerOfTwo(int exponent) {
    return bits((kBias + exponent) << kFractionBits);
  }

public:
  static constexpr bool is_iec559 = Format::kExponentBits == 5;
  static constexpr int digits = kFractionBits + 1;
  static constexpr int min_exponent = 2 - kBias;
  static constexpr int max_exponent = kBias + 1;
  // 301 / 1000 stands for log10(2).
  static constexpr int digits10 = kFractionBits * 301 / 1000;
  static constexpr int max_digits10 = 2 + digits * 301 / 1000;
  static constexpr int min_exponent10 = (min_exponent - 1) * 301 / 1000;
  static constexpr int max_exponent10 = max_exponent * 301 / 1000;

  TENSORLIFT_HOST_DEVICE static constexpr T min() { return powerOfTwo(1 - kBias); }
  TENSORLIFT_HOST_DEVICE static constexpr T max() { return bits(kInfinity - 1); }
  TENSORLIFT_HOST_DEVICE static constexpr T lowest() { return bits(0x8000 | (kInfinity - 1)); }
  TENSORLIFT_HOST_DEVICE static constexpr T epsilon() { return powerOfTwo(-kFractionBits); }
  TENSORLIFT_HOST_DEVICE static constexpr T round_error() { return powerOfTwo(-1); }
  TENSORLIFT_HOST_DEVICE static constexpr T denorm_min() { return bits(1); }
  TENSORLIFT_HOST_DEVICE static constexpr T infinity() { return bits(kInfinity); }
  TENSORLIFT_HOST_DEVICE static constexpr T signaling_NaN() { return bits(kInfinity | 1); }
  TENSORLIFT_HOST_DEVICE static constexpr T quiet_NaN() {
    return bits(kInfinity | 1 << (kFractionBits - 1));
  }
};
