#pragma once

#include <c10/util/Exception.h>
#include <tensorlift/cuda/Error.h>

#include <cuda.h>
#include <cuda_runtime.h>

#define C10_CUDA_CHECK(...) TENSORLIFT_CUDA_CHECK(__VA_ARGS__)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() TENSORLIFT_CUDA_KERNEL_LAUNCH_CHECK()
#define C10_CUDA_ERROR_HANDLED(...) __VA_ARGS__
#define C10_CUDA_CLEAR_ERROR() static_cast<void>(cudaGetLastError())
#define C10_CUDA_IGNORE_ERROR(...)                                                                 \
  static_cast<void>((__VA_ARGS__) != cudaSuccess && cudaGetLastError())
#define C10_CUDA_CHECK_WARN(...)                                                                   \
  do {                                                                                             \
    if (const cudaError_t tensorliftStatus = (__VA_ARGS__); tensorliftStatus != cudaSuccess) {     \
      static_cast<void>(cudaGetLastError());                                                       \
      TORCH_WARN("CUDA warning: ", cudaGetErrorString(tensorliftStatus))                           \
    }                                                                                              \
  } while (false)
