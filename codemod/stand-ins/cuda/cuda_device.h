// What device code sees without including anything. It is forced into every CUDA file.
#pragma once
#pragma clang system_header

// Clang supplies the maths library and most intrinsics, but only in this order.
// clang-format off
#include <__clang_cuda_math_forward_declares.h>
#define __CUDACC__
#include <climits>
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cuda.h>
#include <cuda_runtime_api.h>

#include <__clang_cuda_builtin_vars.h>
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_intrinsics.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on

#include <assert.h>
#include <stdio.h>

#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0

extern "C" {
// Clang turns `<<<...>>>` into a call of this.
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);

__device__ int printf(const char *, ...);
__device__ void *malloc(size_t), free(void *);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *);

float rsqrtf(float), rcbrtf(float), normcdff(float), erfinvf(float);
double rsqrt(double), rcbrt(double), normcdf(double), erfinv(double);
}

__host__ __device__ float rsqrt(float), rcbrt(float), normcdf(float), erfinv(float);
__host__ __device__ float sinpi(float), cospi(float), exp10(float), erfcx(float);
__device__ void sincos(float, float *, float *), sincospi(float, float *, float *);

#define TENSORLIFT_MIN_MAX(A, B, Result) __device__ Result min(A, B), max(A, B);
#define TENSORLIFT_MIXED_MIN_MAX(Narrow, Wide)                                                     \
  TENSORLIFT_MIN_MAX(Wide, Wide, Wide)                                                             \
  TENSORLIFT_MIN_MAX(Narrow, Wide, Wide)                                                           \
  TENSORLIFT_MIN_MAX(Wide, Narrow, Wide)
TENSORLIFT_MIN_MAX(long, long, long)
TENSORLIFT_MIN_MAX(long long, long long, long long)
TENSORLIFT_MIN_MAX(float, float, float)
TENSORLIFT_MIXED_MIN_MAX(int, unsigned)
TENSORLIFT_MIXED_MIN_MAX(long, unsigned long)
TENSORLIFT_MIXED_MIN_MAX(long long, unsigned long long)
TENSORLIFT_MIXED_MIN_MAX(float, double)
#undef TENSORLIFT_MIXED_MIN_MAX
#undef TENSORLIFT_MIN_MAX

#define TENSORLIFT_ATOMICS(Scope, T)                                                               \
  __device__ T atomicAdd##Scope(T *, T), atomicSub##Scope(T *, T), atomicExch##Scope(T *, T);      \
  __device__ T atomicMin##Scope(T *, T), atomicMax##Scope(T *, T), atomicCAS##Scope(T *, T, T);    \
  __device__ T atomicAnd##Scope(T *, T), atomicOr##Scope(T *, T), atomicXor##Scope(T *, T);
#define TENSORLIFT_ALL_ATOMICS(Scope)                                                              \
  TENSORLIFT_ATOMICS(Scope, int)                                                                   \
  TENSORLIFT_ATOMICS(Scope, unsigned)                                                              \
  TENSORLIFT_ATOMICS(Scope, unsigned long long)                                                    \
  __device__ long long atomicMin##Scope(long long *, long long);                                   \
  __device__ long long atomicMax##Scope(long long *, long long);                                   \
  __device__ float atomicAdd##Scope(float *, float), atomicExch##Scope(float *, float);            \
  __device__ unsigned atomicInc##Scope(unsigned *, unsigned),                                      \
      atomicDec##Scope(unsigned *, unsigned);
TENSORLIFT_ALL_ATOMICS()
TENSORLIFT_ALL_ATOMICS(_block)
TENSORLIFT_ALL_ATOMICS(_system)
#undef TENSORLIFT_ALL_ATOMICS
#undef TENSORLIFT_ATOMICS

__device__ double atomicAdd(double *, double);
__device__ unsigned short atomicCAS(unsigned short *, unsigned short, unsigned short);

template <typename T>
__device__ T tex1Dfetch(cudaTextureObject_t, int);
template <typename T>
__device__ T tex2D(cudaTextureObject_t, float, float);
template <typename T>
__device__ T tex3D(cudaTextureObject_t, float, float, float);
