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

namespace impl {
using ::tensorlift::ScalarTypeToCPPType;
using ::tensorlift::ScalarTypeToCPPTypeT;
} // namespace impl
} // namespace c10

namespace caffe2 {
using ::tensorlift::TypeMeta;
} // namespace caffe2
