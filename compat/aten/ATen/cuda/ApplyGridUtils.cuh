// A grid whose threads share out the elements of a tensor.
#pragma once

#include <ATen/ceil_div.h>
#include <ATen/cuda/CUDAContext.h>

namespace at::cuda {
inline namespace TENSORLIFT_ATEN_BACK_END {

template <typename T>
C10_HOST_DEVICE T ATenCeilDiv(T a, T b) {
  return ceil_div(a, b);
}

constexpr uint32_t AT_APPLY_THREADS_PER_BLOCK = 512;
constexpr uint32_t AT_APPLY_BLOCKS_PER_SM = 4;

constexpr int getApplyBlockSize() { return AT_APPLY_THREADS_PER_BLOCK; }
constexpr int getApplyBlocksPerSM() { return AT_APPLY_BLOCKS_PER_SM; }
inline dim3 getApplyBlock(unsigned threads = AT_APPLY_THREADS_PER_BLOCK) { return {threads}; }

/// Each thread takes `step` elements at a time. Returns false if `device` is none.
template <int step = 1>
bool getApplyGrid(uint64_t count, dim3 &grid, DeviceIndex device,
                  unsigned threads = AT_APPLY_THREADS_PER_BLOCK) {
  if (device == -1)
    return false;
  const uint64_t blocks = ceil_div(count, uint64_t{threads} * step);
  const uint64_t limit = getDeviceProperties(device)->maxGridSize[0];
  grid = dim3(static_cast<unsigned>(blocks < limit ? blocks : limit));
  return true;
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at::cuda
