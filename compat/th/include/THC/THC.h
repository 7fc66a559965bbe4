/* THC's C API. See <TH/TH.h>. */
#ifndef TENSORLIFT_THC_H
#define TENSORLIFT_THC_H
#pragma GCC system_header

#include "../TH/TH.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>

#define THC_API TH_API
#define THC_EXTERNC TH_EXTERNC

#define CUDA_HALF_TENSOR 1
#ifdef __cplusplus
#include <cuda_fp16.h>
#define THC_float2half __float2half
#define THC_half2float __half2float
#else
typedef THHalf half;
#define THC_float2half TH_float2half
#define THC_half2float TH_half2float
#endif

#ifdef TENSORLIFT_TH_ON_LEGACY
#include <tensorlift/legacy/thc.h>
#else
typedef struct THCState THCState;
TENSORLIFT_TH_STATE_FUNCTIONS(TENSORLIFT_TH_DECLARE)

/* In PyTorch 0.4.1, the last with C extensions, THCudaMalloc gave the memory itself. */
#if defined(__cplusplus) || defined(__clang__)
#ifndef __cplusplus
__attribute__((overloadable))
#endif
static inline void *THCudaMalloc(THCState *state, size_t bytes) {
#else
#define TENSORLIFT_TH_FOURTH(a, b, c, d, ...) d
#define THCudaMalloc(...)                                                                          \
  TENSORLIFT_TH_FOURTH(__VA_ARGS__, THCudaMalloc, tensorlift_th_malloc, )(__VA_ARGS__)
static inline void *tensorlift_th_malloc(THCState *state, size_t bytes) {
#endif
  void *memory = NULL;
  THCudaMalloc(state, &memory, bytes);
  return memory;
}
#endif

TENSORLIFT_TH_CUDA_TYPES(TENSORLIFT_TH_DECLARE_TYPES)

#define TENSORLIFT_TH_DECLARE_CUDA(T, result, name, parameters, ...)                               \
  TH_API result T##_##name(THCState *, TENSORLIFT_TH_UNWRAP parameters);
#define TENSORLIFT_TH_DECLARE_CUDA_TYPE(prefix, Name, real, accreal)                               \
  TH_API prefix##Storage *prefix##Storage_new(THCState *);                                         \
  TH_API prefix##Tensor *prefix##Tensor_new(THCState *);                                           \
  TH_API int prefix##Tensor_checkGPU(THCState *, unsigned count, ...);                             \
  TENSORLIFT_TH_STORAGE_FUNCTIONS(TENSORLIFT_TH_DECLARE_CUDA, prefix##Storage, real)               \
  TENSORLIFT_TH_TENSOR_FUNCTIONS(TENSORLIFT_TH_DECLARE_CUDA, prefix##Tensor, prefix##Storage,      \
                                 real)                                                             \
  TENSORLIFT_TH_CUDA_FUNCTIONS(TENSORLIFT_TH_DECLARE_CUDA, prefix##Tensor, TH##Name##Tensor)       \
  TENSORLIFT_TH_MATH_FUNCTIONS(TENSORLIFT_TH_DECLARE_CUDA, prefix##Tensor, real, accreal,          \
                               THCudaLongTensor, THCudaByteTensor)
TENSORLIFT_TH_CUDA_TYPES(TENSORLIFT_TH_DECLARE_CUDA_TYPE)

#endif
