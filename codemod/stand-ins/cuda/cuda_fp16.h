// Half precision.
#pragma once

#include <vector_types.h>

#ifdef __cplusplus
struct __half_raw {
  unsigned short x;
};
struct __half {
  __half() = default;
  __host__ __device__ __half(__half_raw);
  __host__ __device__ operator __half_raw() const;
#ifndef __CUDA_NO_HALF_CONVERSIONS__
  __host__ __device__ __half(float);
  __host__ __device__ operator float() const;
#endif
  unsigned short bits;
};
struct __half2 {
  __half2() = default;
  __host__ __device__ __half2(__half, __half);
  __half x, y;
};
using half = __half;
using half2 = __half2;

__host__ __device__ __half __float2half(float), __float2half_rn(float), __double2half(double);
__host__ __device__ __half __int2half_rn(int), __ushort_as_half(unsigned short);
__host__ __device__ __half __low2half(__half2), __high2half(__half2);
__host__ __device__ unsigned short __half_as_ushort(__half);
__host__ __device__ float __half2float(__half), __low2float(__half2), __high2float(__half2);
__host__ __device__ __half2 __floats2half2_rn(float, float), __float22half2_rn(float2);
__host__ __device__ __half2 __float2half2_rn(float), __half2half2(__half);
__host__ __device__ __half2 __halves2half2(__half, __half), make_half2(__half, __half);
__host__ __device__ float2 __half22float2(__half2);
__device__ __half hexp(__half), hlog(__half), hrcp(__half), hrsqrt(__half), hsqrt(__half);
__device__ bool __heq(__half, __half), __hne(__half, __half), __hlt(__half, __half);
__device__ bool __hgt(__half, __half), __hle(__half, __half), __hge(__half, __half);
__device__ bool __hisnan(__half);
__device__ int __hisinf(__half);

// bfloat16 has the same.
#define TENSORLIFT_16_BIT_ARITHMETIC(T, Width)                                                     \
  __device__ T __hadd##Width(T, T), __hsub##Width(T, T), __hmul##Width(T, T);                      \
  __device__ T __hmax##Width(T, T), __hmin##Width(T, T), __hfma##Width(T, T, T);                   \
  __device__ T __habs##Width(T), __hneg##Width(T), __hdiv(T, T);                                   \
  __device__ T __ldg(const T *), atomicAdd(T *, T);                                                \
  __device__ T __shfl_sync(unsigned, T, int, int = 32);                                            \
  __device__ T __shfl_xor_sync(unsigned, T, int, int = 32);                                        \
  __device__ T __shfl_up_sync(unsigned, T, unsigned, int = 32);                                    \
  __device__ T __shfl_down_sync(unsigned, T, unsigned, int = 32);
TENSORLIFT_16_BIT_ARITHMETIC(__half, )
TENSORLIFT_16_BIT_ARITHMETIC(__half2, 2)
#endif
