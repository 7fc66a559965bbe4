// What device code sees without including anything. It is forced into every CUDA file.
#pragma once
#pragma clang system_header

#define __CUDACC__
#include <cuda.h>
#include <cuda_runtime_api.h>

// Every function of the C library's maths and I/O has a twin on the device.
#pragma clang force_cuda_host_device begin
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#pragma clang force_cuda_host_device end

#include <__clang_cuda_builtin_vars.h>

// Clang turns `<<<...>>>` into a call of this.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);

__host__ __device__ float rsqrtf(float), rsqrt(float), normcdff(float), erfinvf(float);
__host__ __device__ double rsqrt(double), normcdf(double), erfinv(double);

#define TENSORLIFT_MIN_MAX(Narrow, Wide)                                                           \
  __device__ Narrow min(Narrow, Narrow), max(Narrow, Narrow);                                      \
  __device__ Wide min(Wide, Wide), min(Narrow, Wide), min(Wide, Narrow);                           \
  __device__ Wide max(Wide, Wide), max(Narrow, Wide), max(Wide, Narrow);
TENSORLIFT_MIN_MAX(int, unsigned)
TENSORLIFT_MIN_MAX(long, unsigned long)
TENSORLIFT_MIN_MAX(long long, unsigned long long)
TENSORLIFT_MIN_MAX(float, double)
#undef TENSORLIFT_MIN_MAX

#define TENSORLIFT_SHUFFLES(T)                                                                     \
  __device__ T __shfl_sync(unsigned, T, int, int = 32),                                            \
      __shfl_xor_sync(unsigned, T, int, int = 32);                                                 \
  __device__ T __shfl_up_sync(unsigned, T, unsigned, int = 32);                                    \
  __device__ T __shfl_down_sync(unsigned, T, unsigned, int = 32);
#define TENSORLIFT_ATOMICS(T)                                                                      \
  __device__ T atomicAdd(T *, T), atomicSub(T *, T), atomicExch(T *, T), atomicCAS(T *, T, T);     \
  __device__ T atomicMin(T *, T), atomicMax(T *, T);                                               \
  __device__ T atomicAnd(T *, T), atomicOr(T *, T), atomicXor(T *, T);
TENSORLIFT_SHUFFLES(int)
TENSORLIFT_SHUFFLES(unsigned)
TENSORLIFT_SHUFFLES(long)
TENSORLIFT_SHUFFLES(unsigned long)
TENSORLIFT_SHUFFLES(long long)
TENSORLIFT_SHUFFLES(unsigned long long)
TENSORLIFT_SHUFFLES(float)
TENSORLIFT_SHUFFLES(double)
TENSORLIFT_ATOMICS(int)
TENSORLIFT_ATOMICS(unsigned)
TENSORLIFT_ATOMICS(unsigned long long)
#undef TENSORLIFT_ATOMICS
#undef TENSORLIFT_SHUFFLES

__device__ float atomicAdd(float *, float), atomicExch(float *, float);
__device__ double atomicAdd(double *, double);
__device__ unsigned atomicInc(unsigned *, unsigned), atomicDec(unsigned *, unsigned);

template <typename T>
__device__ T __ldg(const T *);

__device__ void __syncwarp(unsigned = ~0U), __threadfence(), __threadfence_block(), __trap();
__device__ int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
__device__ unsigned __activemask(), __ballot_sync(unsigned, int), __brev(unsigned);
__device__ int __all_sync(unsigned, int), __any_sync(unsigned, int);
__device__ int __popc(unsigned), __popcll(unsigned long long), __clz(int), __ffs(int);

__device__ float __fdividef(float, float), __saturatef(float), __frcp_rn(float), __fsqrt_rn(float);
__device__ float __fadd_rn(float, float), __fmul_rn(float, float), __fmaf_rn(float, float, float);
__device__ float __int_as_float(int), __uint_as_float(unsigned), __int2float_rn(int);
__device__ int __float_as_int(float), __float2int_rn(float), __float2int_rd(float);
__device__ unsigned __float_as_uint(float);
__device__ double __longlong_as_double(long long);
__device__ long long __double_as_longlong(double);
