// What CUDA and its host compilers no longer supply. Read after the CUDA runtime.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

// Before GCC 13, most standard headers brought this in. A parse has to miss it, and add it.
#ifdef __NVCC__
#include <cstdint>
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadSynchronize)
TENSORLIFT_OLD_NAME("use cudaDeviceSynchronize [cuda/thread-synchronize]")
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadExit)
TENSORLIFT_OLD_NAME("use cudaDeviceReset [cuda/thread-exit]")
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadSetLimit)
TENSORLIFT_OLD_NAME("use cudaDeviceSetLimit [cuda/thread-set-limit]")
inline cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadGetLimit)
TENSORLIFT_OLD_NAME("use cudaDeviceGetLimit [cuda/thread-get-limit]")
inline cudaError_t cudaThreadGetLimit(size_t *value, cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadSetCacheConfig)
TENSORLIFT_OLD_NAME("use cudaDeviceSetCacheConfig [cuda/thread-set-cache-config]")
inline cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadGetCacheConfig)
TENSORLIFT_OLD_NAME("use cudaDeviceGetCacheConfig [cuda/thread-get-cache-config]")
inline cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *config) {
  return cudaDeviceGetCacheConfig(config);
}
#endif

#if CUDART_VERSION >= 13000
// The header that brought this one in may stand in an `extern "C"` block.
extern "C++" {

inline cudaMemLocation tensorlift_location(int device) {
  if (device == cudaCpuDeviceId)
    return {cudaMemLocationTypeHost, 0};
  return {cudaMemLocationTypeDevice, device};
}

TENSORLIFT_OLD_NAME("pass a cudaMemLocation and flags [cuda/mem-prefetch]")
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                        cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(pointer, size, tensorlift_location(device), 0, stream);
}

TENSORLIFT_OLD_NAME("pass a cudaMemLocation [cuda/mem-advise]")
inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                 int device) {
  return cudaMemAdvise(pointer, size, advice, tensorlift_location(device));
}
}
#endif

#if CUDART_VERSION >= 12000 && defined(__NVCC__) && defined(__CUDACC__)
#include "cuda_intrinsics.h"
#endif

#endif
