// What CUDA and its host compilers no longer supply. Read after the CUDA runtime.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

// Before GCC 13, most standard headers brought this in.
#include <cstdint>

#if CUDART_VERSION >= 13000 && !defined(cudaThreadSynchronize)
TENSORLIFT_OLD_NAME("use cudaDeviceSynchronize [cuda/thread-synchronize]")
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
#endif

#if CUDART_VERSION >= 13000 && !defined(cudaThreadExit)
TENSORLIFT_OLD_NAME("use cudaDeviceReset [cuda/thread-exit]")
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
#endif

#endif
