// Sums and maxima over the threads of a warp or a block. The first thread gets the result.
#pragma once

#include <ATen/NumericUtils.h>
#include <ATen/cuda/DeviceUtils.cuh>

namespace at::native::cuda_utils {
inline namespace without_pytorch {

constexpr int kCUDABlockReduceNumThreads = 512;

struct Block1D {
  static __device__ int Tid() { return threadIdx.x; }
  static __device__ int Warps() { return blockDim.x / C10_WARP_SIZE; }
};
struct Block2D {
  static __device__ int Tid() { return threadIdx.y * blockDim.x + threadIdx.x; }
  static __device__ int Warps() { return blockDim.y * blockDim.x / C10_WARP_SIZE; }
};

template <typename T, typename Operation>
__device__ T WarpReduce(T value, const Operation &operation) {
#pragma unroll
  for (int distance = C10_WARP_SIZE / 2; distance > 0; distance /= 2)
    value = operation.combine(value, operation.warp_shfl_down(value, distance));
  return value;
}

/// `shared` has an element for each warp.
template <typename T, typename Operation, typename Block = Block1D>
__device__ T BlockReduce(T value, const Operation &operation, const T &identity, T *shared) {
  const int thread = Block::Tid();
  value = WarpReduce(value, operation);
  // The last reduction may still be reading `shared`.
  __syncthreads();
  if (thread % C10_WARP_SIZE == 0)
    shared[thread / C10_WARP_SIZE] = value;
  __syncthreads();
  value = thread < Block::Warps() ? shared[thread] : identity;
  return thread < C10_WARP_SIZE ? WarpReduce(value, operation) : value;
}

template <typename T>
struct SumOperation {
  __device__ T combine(T a, T b) const { return a + b; }
  __device__ T warp_shfl_down(T value, int distance) const {
    return WARP_SHFL_DOWN(value, distance);
  }
};
template <typename T>
struct MaxOperation : SumOperation<T> {
  __device__ T combine(T a, T b) const { return _isnan(a) || a > b ? a : b; }
};

template <typename T>
__device__ T WarpReduceSum(T value) {
  return WarpReduce(value, SumOperation<T>());
}
template <typename T>
__device__ T WarpReduceMax(T value) {
  return WarpReduce(value, MaxOperation<T>());
}
template <typename T, typename Block = Block1D>
__device__ T BlockReduceSum(T value, T *shared) {
  return BlockReduce<T, SumOperation<T>, Block>(value, {}, T(0), shared);
}
template <typename T, typename Block = Block1D>
__device__ T BlockReduceMax(T value, T *shared) {
  // Counting a value twice does not change the maximum.
  return BlockReduce<T, MaxOperation<T>, Block>(value, {}, value, shared);
}

} // namespace without_pytorch
} // namespace at::native::cuda_utils
