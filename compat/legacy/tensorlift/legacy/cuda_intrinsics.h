// The plain names for intrinsics that CUDA 12 dropped. Only nvcc reads this: `tensorlift fix` knows
// them as undeclared names.
#pragma once

#include "deprecation.h"

namespace tensorlift_intrinsics {

/// Many projects now define these functions themselves. Any such function is a better match than
/// one that takes this.
template <typename T>
struct Converted {
  __device__ Converted(T given) : value(given) {}
  T value;
};

} // namespace tensorlift_intrinsics

#ifndef saturate
TENSORLIFT_OLD_NAME("use __saturatef [cuda/saturate]")
__device__ inline float saturate(tensorlift_intrinsics::Converted<float> x) {
  return __saturatef(x.value);
}
#endif

#ifndef float_as_int
TENSORLIFT_OLD_NAME("use __float_as_int [cuda/float-as-int]")
__device__ inline int float_as_int(tensorlift_intrinsics::Converted<float> x) {
  return __float_as_int(x.value);
}
#endif

#ifndef float_as_uint
TENSORLIFT_OLD_NAME("use __float_as_uint [cuda/float-as-uint]")
__device__ inline unsigned float_as_uint(tensorlift_intrinsics::Converted<float> x) {
  return __float_as_uint(x.value);
}
#endif

#ifndef int_as_float
TENSORLIFT_OLD_NAME("use __int_as_float [cuda/int-as-float]")
__device__ inline float int_as_float(tensorlift_intrinsics::Converted<int> x) {
  return __int_as_float(x.value);
}
#endif

#ifndef uint_as_float
TENSORLIFT_OLD_NAME("use __uint_as_float [cuda/uint-as-float]")
__device__ inline float uint_as_float(tensorlift_intrinsics::Converted<unsigned> x) {
  return __uint_as_float(x.value);
}
#endif

#ifndef float2int
TENSORLIFT_OLD_NAME("use __float2int_rz [cuda/float2int]")
__device__ inline int float2int(tensorlift_intrinsics::Converted<float> x) {
  return __float2int_rz(x.value);
}
#endif

#ifndef float2uint
TENSORLIFT_OLD_NAME("use __float2uint_rz [cuda/float2uint]")
__device__ inline unsigned float2uint(tensorlift_intrinsics::Converted<float> x) {
  return __float2uint_rz(x.value);
}
#endif

#ifndef int2float
TENSORLIFT_OLD_NAME("use __int2float_rn [cuda/int2float]")
__device__ inline float int2float(tensorlift_intrinsics::Converted<int> x) {
  return __int2float_rn(x.value);
}
#endif

#ifndef uint2float
TENSORLIFT_OLD_NAME("use __uint2float_rn [cuda/uint2float]")
__device__ inline float uint2float(tensorlift_intrinsics::Converted<unsigned> x) {
  return __uint2float_rn(x.value);
}
#endif

#ifndef mul24
TENSORLIFT_OLD_NAME("use __mul24 [cuda/mul24]")
__device__ inline int mul24(tensorlift_intrinsics::Converted<int> a,
                            tensorlift_intrinsics::Converted<int> b) {
  return __mul24(a.value, b.value);
}
#endif

#ifndef umul24
TENSORLIFT_OLD_NAME("use __umul24 [cuda/umul24]")
__device__ inline unsigned umul24(tensorlift_intrinsics::Converted<unsigned> a,
                                  tensorlift_intrinsics::Converted<unsigned> b) {
  return __umul24(a.value, b.value);
}
#endif
