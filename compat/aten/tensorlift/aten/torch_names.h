// The names of namespace torch that both back ends share.
#pragma once

#include <c10/core/ScalarType.h>

namespace torch {

using namespace at;
using Dtype = ScalarType;

using ::tensorlift::kFloat16;
using ::tensorlift::kFloat32;
using ::tensorlift::kFloat64;
using ::tensorlift::kInt16;
using ::tensorlift::kInt32;
using ::tensorlift::kInt64;
using ::tensorlift::kInt8;
using ::tensorlift::kUInt8;
inline constexpr Dtype kU8 = kUInt8, kI8 = kInt8, kI16 = kInt16, kI32 = kInt32, kI64 = kInt64;
inline constexpr Dtype kU16 = kUInt16, kU32 = kUInt32, kU64 = kUInt64;
inline constexpr Dtype kF16 = kFloat16, kF32 = kFloat32, kF64 = kFloat64;

} // namespace torch
