#include "Element.h"

#include <tensorlift/scalar/Scalar.h>
#include <tensorlift/scalar/TypeMeta.h>

#include <cmath>
#include <utility>

namespace tensorlift {
namespace {

/// Whether `value`, one of the wide types that a `Scalar` holds, is in the range of `To`.
template <class To, class From>
bool fits(From value) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::is_same_v<To, bool> || std::is_same_v<From, bool>) {
    return true;
  } else if constexpr (is_complex<To>::value) {
    const auto wide = convert<complex<double>>(value);
    return fits<typename To::value_type>(wide.real()) && fits<typename To::value_type>(wide.imag());
  } else if constexpr (is_complex<From>::value) {
    return value.imag() == 0 && fits<To>(value.real());
  } else if constexpr (!Limits::is_integer) {
    const auto wide = static_cast<double>(value);
    return !std::isfinite(wide) || std::abs(wide) <= static_cast<double>(Limits::max());
  } else if constexpr (std::is_floating_point_v<From>) {
    return value >= static_cast<double>(Limits::min()) && value < std::ldexp(1.0, Limits::digits);
  } else {
    if (std::is_unsigned_v<To> && std::cmp_less(value, 0))
      return std::in_range<To>(-static_cast<uint64_t>(value));
    return std::in_range<To>(value);
  }
}

} // namespace

void detail::throwUndefined(ScalarType type) {
  TENSORLIFT_CHECK_NOT_IMPLEMENTED(toString(type) == std::string_view("Undefined"),
                                   "this is not implemented for ", type);
  TENSORLIFT_THROW(TypeError, "the dtype is undefined (ScalarType ", static_cast<int>(type), ")");
}

size_t detail::sizeOfFrameworkType(ScalarType type) {
#define TENSORLIFT_SIZE(Name, number, bytes)                                                       \
  if (type == ScalarType::Name) {                                                                  \
    requireFramework("the dtype " #Name);                                                          \
    return bytes;                                                                                  \
  }
  TENSORLIFT_FORALL_FRAMEWORK_TYPES(TENSORLIFT_SIZE)
#undef TENSORLIFT_SIZE
  throwUndefined(type);
}

const char *toString(ScalarType type) {
  switch (type) {
#define TENSORLIFT_NAME(Type, Name, number)                                                        \
  case ScalarType::Name:                                                                           \
    return #Name;
    TENSORLIFT_FORALL_SCALAR_TYPES(TENSORLIFT_NAME)
#undef TENSORLIFT_NAME
#define TENSORLIFT_NAME(Name, number, bytes)                                                       \
  case ScalarType::Name:                                                                           \
    return #Name;
    TENSORLIFT_FORALL_FRAMEWORK_TYPES(TENSORLIFT_NAME)
#undef TENSORLIFT_NAME
  case ScalarType::Undefined:
    break;
  }
  return "Undefined";
}

std::ostream &operator<<(std::ostream &out, ScalarType type) { return out << toString(type); }

std::string_view TypeMeta::name() const {
  // The names are those of a PyTorch that GCC has built, since tests match messages that hold them.
  constexpr std::pair<ScalarType, std::string_view> kNames[] = {
      {kByte, "unsigned char"},
      {kChar, "signed char"},
      {kShort, "short int"},
      {kInt, "int"},
      {kLong, "long int"},
      {kUInt16, "short unsigned int"},
      {kUInt32, "unsigned int"},
      {kUInt64, "long unsigned int"},
      {kHalf, "c10::Half"},
      {kBFloat16, "c10::BFloat16"},
      {kFloat, "float"},
      {kDouble, "double"},
      {kComplexFloat, "c10::complex<float>"},
      {kComplexDouble, "c10::complex<double>"},
      {kBool, "bool"},
      {ScalarType::Float8_e4m3fn, "c10::Float8_e4m3fn"},
      {ScalarType::Float8_e5m2, "c10::Float8_e5m2"}};
  for (const auto &[type, name] : kNames)
    if (type == type_)
      return name;
  return type_ == ScalarType::Undefined ? "undefined" : toString(type_);
}

template <class Visitor>
decltype(auto) Scalar::visit(Visitor &&visitor) const {
  switch (type_) {
  case kBool:
    return visitor(integer_ != 0);
  case kLong:
    return visitor(integer_);
  case kUInt64:
    return visitor(static_cast<uint64_t>(integer_));
  case kDouble:
    return visitor(number_.real());
  default:
    return visitor(number_);
  }
}

Scalar Scalar::load(ScalarType type, const void *element) {
  return visitScalarType(type, [&]<class T>(TypeTag<T>) {
    return Scalar(detail::loadElement<T>(static_cast<const char *>(element)));
  });
}

void Scalar::store(ScalarType type, void *element) const {
  const bool stored = visitScalarType(type, [&]<class T>(TypeTag<T>) {
    return visit([&](auto value) {
      if (!fits<T>(value))
        return false;
      detail::storeElement(static_cast<char *>(element), convert<T>(value));
      return true;
    });
  });
  TENSORLIFT_CHECK(stored, "value ", *this, " cannot be converted to ", type, " without overflow");
}

std::ostream &operator<<(std::ostream &out, const Scalar &scalar) {
  if (scalar.isBoolean())
    return out << (scalar.toBool() ? "true" : "false");
  scalar.visit([&](auto value) { out << value; });
  return out;
}

} // namespace tensorlift
