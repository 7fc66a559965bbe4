// Exchanges within a warp.
#pragma once

#include <c10/core/ScalarType.h>

#include <cuda_runtime.h>

__device__ inline unsigned ACTIVE_MASK() { return __activemask(); }
__device__ inline void WARP_SYNC(unsigned mask = ~0U) { __syncwarp(mask); }
__device__ inline unsigned WARP_BALLOT(int predicate, unsigned mask = ~0U) {
  return __ballot_sync(mask, predicate);
}

// The 16-bit types travel as `float`, which holds them exactly.

template <typename T>
__device__ T WARP_SHFL(T value, int lane, int width = C10_WARP_SIZE, unsigned mask = ~0U) {
  return T(__shfl_sync(mask, std::conditional_t<std::is_class_v<T>, float, T>(value), lane, width));
}

template <typename T>
__device__ T WARP_SHFL_XOR(T value, int laneMask, int width = C10_WARP_SIZE, unsigned mask = ~0U) {
  return T(__shfl_xor_sync(mask, std::conditional_t<std::is_class_v<T>, float, T>(value), laneMask,
                           width));
}

template <typename T>
__device__ T WARP_SHFL_UP(T value, unsigned delta, int width = C10_WARP_SIZE, unsigned mask = ~0U) {
  return T(
      __shfl_up_sync(mask, std::conditional_t<std::is_class_v<T>, float, T>(value), delta, width));
}

template <typename T>
__device__ T WARP_SHFL_DOWN(T value, unsigned delta, int width = C10_WARP_SIZE,
                            unsigned mask = ~0U) {
  return T(__shfl_down_sync(mask, std::conditional_t<std::is_class_v<T>, float, T>(value), delta,
                            width));
}
