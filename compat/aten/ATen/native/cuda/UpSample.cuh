// Bicubic interpolation, with PyTorch's kernel.
#pragma once

#include <ATen/core/TensorAccessor.h>
#include <ATen/cuda/Atomic.cuh>

namespace at::native {
inline namespace without_pytorch {

/// The weight of a sample at a distance of at most 1.
template <typename T>
__device__ T cubic_convolution1(T distance, T a) {
  return ((a + 2) * distance - (a + 3)) * distance * distance + 1;
}
/// The weight of a sample at a distance between 1 and 2.
template <typename T>
__device__ T cubic_convolution2(T distance, T a) {
  return ((a * distance - 5 * a) * distance + 8 * a) * distance - 4 * a;
}

/// The weights of four samples, for a point that is `fraction` past the second.
template <typename T>
__device__ void get_cubic_upsampling_coefficients(T weights[4], T fraction) {
  const T a = -0.75, distances[] = {fraction, T(1.0 - fraction)};
  for (int side = 0; side < 2; ++side) {
    weights[1 + side] = cubic_convolution1<T>(distances[side], a);
    weights[3 * side] = cubic_convolution2<T>(distances[side] + 1.0, a);
  }
}

template <typename T, typename Wide>
__device__ Wide cubic_interp1d(T first, T second, T third, T fourth, Wide fraction) {
  Wide weights[4];
  get_cubic_upsampling_coefficients(weights, fraction);
  return first * weights[0] + second * weights[1] + third * weights[2] + fourth * weights[3];
}

} // namespace without_pytorch
} // namespace at::native
