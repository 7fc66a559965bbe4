#pragma once

#include <ATen/cuda/Atomic.cuh>

namespace at::native {
inline namespace without_pytorch {

template <typename T, typename Index>
__device__ void fastAtomicAdd(T *data, Index index, Index /*count*/, T value, bool /*fast*/) {
  gpuAtomicAddNoReturn(data + index, value);
}

template <typename T, typename Index>
__device__ void fastSpecializedAtomicAdd(T *data, Index index, Index count, T value) {
  fastAtomicAdd(data, index, count, value, true);
}

} // namespace without_pytorch
} // namespace at::native
