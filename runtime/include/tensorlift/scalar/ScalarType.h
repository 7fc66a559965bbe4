// Element types. Nothing here knows of devices; `Backend.h` is the header that does.
#pragma once

#include <tensorlift/scalar/Complex.h>
#include <tensorlift/scalar/Float16.h>
#include <tensorlift/support/Error.h>

#include <cstddef>
#include <cstdint>

/// Calls `_(C++ type, name, number)` for each element type. The numbers are ATen's.
#define TENSORLIFT_FORALL_SCALAR_TYPES(_)                                                          \
  _(uint8_t, Byte, 0)                                                                              \
  _(int8_t, Char, 1)                                                                               \
  _(int16_t, Short, 2)                                                                             \
  _(int32_t, Int, 3)                                                                               \
  _(int64_t, Long, 4)                                                                              \
  _(::tensorlift::Half, Half, 5)                                                                   \
  _(float, Float, 6)                                                                               \
  _(double, Double, 7)                                                                             \
  _(::tensorlift::complex<float>, ComplexFloat, 9)                                                 \
  _(::tensorlift::complex<double>, ComplexDouble, 10)                                              \
  _(bool, Bool, 11)                                                                                \
  _(::tensorlift::BFloat16, BFloat16, 15)                                                          \
  _(uint16_t, UInt16, 27)                                                                          \
  _(uint32_t, UInt32, 28)                                                                          \
  _(uint64_t, UInt64, 29)

/// Calls `_(name, number, bytes)` for each type that can be named, but that the runtime cannot
/// store.
#define TENSORLIFT_FORALL_FRAMEWORK_TYPES(_)                                                       \
  _(ComplexHalf, 8, 4)                                                                             \
  _(QInt8, 12, 1)                                                                                  \
  _(QUInt8, 13, 1)                                                                                 \
  _(QInt32, 14, 4)                                                                                 \
  _(QUInt4x2, 16, 1)                                                                               \
  _(QUInt2x4, 17, 1)                                                                               \
  _(Bits1x8, 18, 1)                                                                                \
  _(Bits2x4, 19, 1)                                                                                \
  _(Bits4x2, 20, 1)                                                                                \
  _(Bits8, 21, 1)                                                                                  \
  _(Bits16, 22, 2)                                                                                 \
  _(Float8_e5m2, 23, 1)                                                                            \
  _(Float8_e4m3fn, 24, 1)                                                                          \
  _(Float8_e5m2fnuz, 25, 1)                                                                        \
  _(Float8_e4m3fnuz, 26, 1)                                                                        \
  _(Float8_e8m0fnu, 44, 1)                                                                         \
  _(Float4_e2m1fn_x2, 45, 1)

namespace tensorlift {

// NOLINTBEGIN(bugprone-macro-parentheses)
enum class ScalarType : int8_t {
#define TENSORLIFT_ENUMERATOR(Type, Name, number) Name = number,
  TENSORLIFT_FORALL_SCALAR_TYPES(TENSORLIFT_ENUMERATOR)
#undef TENSORLIFT_ENUMERATOR
#define TENSORLIFT_ENUMERATOR(Name, number, bytes) Name = number,
      TENSORLIFT_FORALL_FRAMEWORK_TYPES(TENSORLIFT_ENUMERATOR)
#undef TENSORLIFT_ENUMERATOR
          Undefined = -1
};

/// `CppTypeToScalarType<float>::value` is `kFloat`.
template <class T>
struct CppTypeToScalarType;

template <class T>
struct TypeTag {
  using type = T;
  /// Only for `decltype`, as in ATen.
  static T t;
};

/// `ScalarTypeToCPPType<kFloat>::type` is `float`.
template <ScalarType>
struct ScalarTypeToCPPType;

#define TENSORLIFT_DECLARE_TYPE(Type, Name, number)                                                \
  inline constexpr ScalarType k##Name = ScalarType::Name;                                          \
  template <>                                                                                      \
  struct CppTypeToScalarType<Type> : std::integral_constant<ScalarType, k##Name> {};               \
  template <>                                                                                      \
  struct ScalarTypeToCPPType<k##Name> : TypeTag<Type> {};
TENSORLIFT_FORALL_SCALAR_TYPES(TENSORLIFT_DECLARE_TYPE)
#undef TENSORLIFT_DECLARE_TYPE
// NOLINTEND(bugprone-macro-parentheses)

template <class T>
struct CppTypeToScalarType<std::complex<T>> : CppTypeToScalarType<complex<T>> {};

template <ScalarType type>
// NOLINTNEXTLINE(readability-redundant-typename): C++17 needs it.
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<type>::type;

inline constexpr ScalarType kUInt8 = kByte;
inline constexpr ScalarType kInt8 = kChar;
inline constexpr ScalarType kInt16 = kShort;
inline constexpr ScalarType kInt32 = kInt;
inline constexpr ScalarType kInt64 = kLong;
inline constexpr ScalarType kFloat16 = kHalf;
inline constexpr ScalarType kFloat32 = kFloat;
inline constexpr ScalarType kFloat64 = kDouble;

namespace detail {
[[noreturn]] void throwUndefined(ScalarType type);
size_t sizeOfFrameworkType(ScalarType type);
} // namespace detail

/// Calls `visitor(TypeTag<T>())` with the C++ type of `type`.
template <class Visitor>
decltype(auto) visitScalarType(ScalarType type, Visitor &&visitor) {
  switch (type) {
#define TENSORLIFT_VISIT(Type, Name, number)                                                       \
  case ScalarType::Name:                                                                           \
    return visitor(TypeTag<Type>());
    TENSORLIFT_FORALL_SCALAR_TYPES(TENSORLIFT_VISIT)
#undef TENSORLIFT_VISIT
  default:
    detail::throwUndefined(type);
  }
}

/// `"Float"` for `kFloat`.
const char *toString(ScalarType type);
std::ostream &operator<<(std::ostream &out, ScalarType type);

namespace detail {

struct ElementSizes {
  /// Zero where a number is no element type.
  uint8_t byNumber[256] = {};

  constexpr ElementSizes() {
#define TENSORLIFT_SIZE(Type, Name, number) byNumber[number] = sizeof(Type);
    TENSORLIFT_FORALL_SCALAR_TYPES(TENSORLIFT_SIZE)
#undef TENSORLIFT_SIZE
  }
};
inline constexpr ElementSizes kElementSizes;

} // namespace detail

inline size_t elementSize(ScalarType type) {
  const size_t size = detail::kElementSizes.byNumber[static_cast<uint8_t>(type)];
  return TENSORLIFT_UNLIKELY(size == 0) ? detail::sizeOfFrameworkType(type) : size;
}

constexpr bool isFloat8Type(ScalarType type) {
  return (type >= ScalarType::Float8_e5m2 && type <= ScalarType::Float8_e4m3fnuz) ||
         type == ScalarType::Float8_e8m0fnu;
}
constexpr bool isQIntType(ScalarType type) {
  return type >= ScalarType::QInt8 && type <= ScalarType::QUInt2x4 && type != kBFloat16;
}
constexpr bool isReducedFloatingType(ScalarType type) {
  return type == kHalf || type == kBFloat16 || isFloat8Type(type) ||
         type == ScalarType::Float4_e2m1fn_x2;
}
constexpr bool isComplexType(ScalarType type) {
  return type >= ScalarType::ComplexHalf && type <= kComplexDouble;
}
constexpr bool isFloatingType(ScalarType type) {
  return type == kFloat || type == kDouble || isReducedFloatingType(type);
}
constexpr bool isIntegralType(ScalarType type, bool includeBool) {
  if (type == kBool)
    return includeBool;
  return (type >= kByte && type <= kLong) || (type >= kUInt16 && type <= kUInt64);
}
constexpr bool isSignedType(ScalarType type) {
  return type != kBool && type != kByte && (type < kUInt16 || type > kUInt64) &&
         type != ScalarType::Float8_e8m0fnu;
}

} // namespace tensorlift
