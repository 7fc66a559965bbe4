// Element types and single values.
#pragma once

#include <c10/util/Exception.h>
#include <tensorlift/scalar/Scalar.h>
#include <tensorlift/scalar/TypeMeta.h>

namespace c10 {

using ::tensorlift::BFloat16;
using ::tensorlift::complex;
using ::tensorlift::CppTypeToScalarType;
using ::tensorlift::elementSize;
using ::tensorlift::Half;
using ::tensorlift::is_complex;
using ::tensorlift::isComplexType;
using ::tensorlift::isFloatingType;
using ::tensorlift::isIntegralType;
using ::tensorlift::isReducedFloatingType;
using ::tensorlift::isSignedType;
using ::tensorlift::Scalar;
using ::tensorlift::ScalarType;
using ::tensorlift::scalarTypeToTypeMeta;
using ::tensorlift::toString;
using ::tensorlift::typeMetaToScalarType;

using ::tensorlift::kBFloat16;
using ::tensorlift::kBool;
using ::tensorlift::kByte;
using ::tensorlift::kChar;
using ::tensorlift::kComplexDouble;
using ::tensorlift::kComplexFloat;
using ::tensorlift::kDouble;
using ::tensorlift::kFloat;
using ::tensorlift::kHalf;
using ::tensorlift::kInt;
using ::tensorlift::kLong;
using ::tensorlift::kShort;
using ::tensorlift::kUInt16;
using ::tensorlift::kUInt32;
using ::tensorlift::kUInt64;

inline namespace without_pytorch {
/// `T`, or the type of its parts if it is complex.
template <class T>
struct scalar_value_type : ::tensorlift::TypeTag<T> {};
template <class T>
struct scalar_value_type<complex<T>> : ::tensorlift::TypeTag<T> {};
template <class T>
struct scalar_value_type<std::complex<T>> : ::tensorlift::TypeTag<T> {};
} // namespace without_pytorch

namespace impl {
using ::tensorlift::ScalarTypeToCPPType;
using ::tensorlift::ScalarTypeToCPPTypeT;
} // namespace impl
} // namespace c10

#define AT_FORALL_INT_TYPES(_)                                                                     \
  _(uint8_t, Byte) _(int8_t, Char) _(int16_t, Short) _(int, Int) _(int64_t, Long)
#define AT_FORALL_SCALAR_TYPES(_) AT_FORALL_INT_TYPES(_) _(float, Float) _(double, Double)
#define AT_FORALL_COMPLEX_TYPES(_)                                                                 \
  _(::c10::complex<float>, ComplexFloat) _(::c10::complex<double>, ComplexDouble)
#define AT_FORALL_SCALAR_TYPES_AND(a, _)                                                           \
  AT_FORALL_SCALAR_TYPES(_) _(::c10::impl::ScalarTypeToCPPTypeT<::c10::ScalarType::a>, a)
#define AT_FORALL_SCALAR_TYPES_AND2(a, b, _)                                                       \
  AT_FORALL_SCALAR_TYPES_AND(a, _) _(::c10::impl::ScalarTypeToCPPTypeT<::c10::ScalarType::b>, b)
#define AT_FORALL_SCALAR_TYPES_AND3(a, b, c, _)                                                    \
  AT_FORALL_SCALAR_TYPES_AND2(a, b, _) _(::c10::impl::ScalarTypeToCPPTypeT<::c10::ScalarType::c>, c)

namespace caffe2 {
using ::tensorlift::TypeMeta;
} // namespace caffe2
