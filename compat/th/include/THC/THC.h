/* THC's C API. See <TH/TH.h>. */
#ifndef TENSORLIFT_THC_H
#define TENSORLIFT_THC_H
#pragma GCC system_header

#include "../TH/TH.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>

#define THC_API TH_API

#ifdef TENSORLIFT_TH_ON_LEGACY
#include <tensorlift/legacy/thc.h>
#else
typedef struct THCState THCState;
TENSORLIFT_TH_STATE_FUNCTIONS(TENSORLIFT_TH_DECLARE)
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
