// The element types that both back ends share, and those that only PyTorch can store.
#pragma once
#pragma GCC system_header

#include_next <c10/core/ScalarType.h>

#include <c10/util/Float8.h>

template <>
struct tensorlift::CppTypeToScalarType<c10::complex<c10::Half>>
    : std::integral_constant<ScalarType, ScalarType::ComplexHalf> {};
template <>
struct tensorlift::ScalarTypeToCPPType<c10::ScalarType::ComplexHalf>
    : TypeTag<c10::complex<c10::Half>> {};

namespace c10 {

using ::tensorlift::isFloat8Type;
using ::tensorlift::isQIntType;

#define TENSORLIFT_CONSTANT(Name, number, bytes)                                                   \
  inline constexpr ScalarType k##Name = ScalarType::Name;
TENSORLIFT_FORALL_FRAMEWORK_TYPES(TENSORLIFT_CONSTANT)
#undef TENSORLIFT_CONSTANT

inline namespace stable_abi {

ScalarType promoteTypes(ScalarType a, ScalarType b);
bool canCast(ScalarType from, ScalarType to);
ScalarType get_default_dtype_as_scalartype();
inline caffe2::TypeMeta get_default_dtype() {
  return scalarTypeToTypeMeta(get_default_dtype_as_scalartype());
}
TENSORLIFT_CALLS_PYTHON void set_default_dtype(caffe2::TypeMeta type);

ScalarType toComplexType(ScalarType type);
constexpr ScalarType toRealValueType(ScalarType type) {
  return type == kComplexHalf     ? kHalf
         : type == kComplexFloat  ? kFloat
         : type == kComplexDouble ? kDouble
                                  : type;
}

} // namespace stable_abi
} // namespace c10
