// Half precision.
#pragma once

#include <vector_types.h>

#ifdef __cplusplus
struct __half {
  __half() = default;
#ifndef __CUDA_NO_HALF_CONVERSIONS__
  __host__ __device__ __half(float);
  __host__ __device__ operator float() const;
#endif
  unsigned short bits;
};
struct __half2 {
  __half x, y;
};
using half = __half;
using half2 = __half2;

__host__ __device__ __half __float2half(float), __float2half_rn(float), __double2half(double);
__host__ __device__ float __half2float(__half);
__host__ __device__ __half2 __floats2half2_rn(float, float), __float22half2_rn(float2);
__host__ __device__ float2 __half22float2(__half2);
__device__ __half __hadd(__half, __half), __hsub(__half, __half), __hmul(__half, __half);
__device__ __half __hdiv(__half, __half), __hfma(__half, __half, __half);
__device__ __half2 __hadd2(__half2, __half2), __hmul2(__half2, __half2);
__device__ __half atomicAdd(__half *, __half);
__device__ __half2 atomicAdd(__half2 *, __half2);
#endif
