// The steps from a coordinate of `grid_sample`, in [-1, 1], to a position among the pixels. Each
// `_set_grad` form also gives the derivative of its step.
#pragma once

#include <ATen/native/GridSamplerUtils.h>
#include <ATen/native/cuda/KernelUtils.cuh>

#include <climits>

namespace at::native {
inline namespace without_pytorch {

template <typename T>
__device__ T grid_sampler_unnormalize(T x, int size, bool alignsCorners) {
  return alignsCorners ? (x + 1.0F) / 2 * (size - 1) : ((x + 1.0F) * size - 1) / 2;
}
template <typename T>
__device__ T grid_sampler_unnormalize_set_grad(T x, int size, bool alignsCorners, T *slope) {
  *slope = T(size - alignsCorners) / 2;
  return grid_sampler_unnormalize(x, size, alignsCorners);
}

/// NaN becomes 0.
template <typename T>
__device__ T clip_coordinates(T x, int size) {
  const T last = size - 1, positive = x > T(0) ? x : T(0);
  return positive < last ? positive : last;
}
/// The edges count as outside.
template <typename T>
__device__ T clip_coordinates_set_grad(T x, int size, T *slope) {
  const bool isOutside = x <= T(0) || x >= T(size - 1);
  *slope = T(!isOutside);
  return isOutside ? clip_coordinates(x, size) : x;
}

/// The mirrors are given in half pixels.
template <typename T>
__device__ T reflect_coordinates_set_grad(T x, int twiceLow, int twiceHigh, T *slope) {
  if (twiceLow == twiceHigh)
    return *slope = T(0);
  const T low = T(twiceLow) / 2, width = T(twiceHigh - twiceLow) / 2;
  const T offset = x - low, distance = offset < T(0) ? -offset : offset;
  const T beyond = ::fmod(distance, width);
  const bool isMirrored = static_cast<int>(::floor(distance / width)) % 2 != 0;
  *slope = T(isMirrored == (offset < T(0)) ? 1 : -1);
  return (isMirrored ? width - beyond : beyond) + low;
}
template <typename T>
__device__ T reflect_coordinates(T x, int twiceLow, int twiceHigh) {
  T slope;
  return reflect_coordinates_set_grad(x, twiceLow, twiceHigh, &slope);
}

/// What an `int` cannot hold becomes a position outside every image.
template <typename T>
__device__ T safe_downgrade_to_int_range(T x) {
  return x >= INT_MIN && x <= INT_MAX - 1 ? x : T(-100);
}

/// Applies the padding.
template <typename T>
__device__ T compute_coordinates(T x, int size, GridSamplerPadding padding, bool alignsCorners) {
  if (padding == GridSamplerPadding::Reflection)
    x = reflect_coordinates(x, alignsCorners - 1, 2 * size - 1 - alignsCorners);
  return safe_downgrade_to_int_range(
      padding == GridSamplerPadding::Zeros ? x : clip_coordinates(x, size));
}

template <typename T>
__device__ T grid_sampler_compute_source_index(T x, int size, GridSamplerPadding padding,
                                               bool alignsCorners) {
  return compute_coordinates(grid_sampler_unnormalize(x, size, alignsCorners), size, padding,
                             alignsCorners);
}
template <typename T>
__device__ T grid_sampler_compute_source_index_set_grad(T x, int size, GridSamplerPadding padding,
                                                        bool alignsCorners, T *slope) {
  T reflected = 1, clipped = 1;
  x = grid_sampler_unnormalize_set_grad(x, size, alignsCorners, slope);
  if (padding == GridSamplerPadding::Reflection)
    x = reflect_coordinates_set_grad(x, alignsCorners - 1, 2 * size - 1 - alignsCorners,
                                     &reflected);
  if (padding != GridSamplerPadding::Zeros)
    x = clip_coordinates_set_grad(x, size, &clipped);
  *slope = *slope * reflected * clipped;
  return safe_downgrade_to_int_range(x);
}

__device__ inline bool within_bounds_2d(int y, int x, int height, int width) {
  return y >= 0 && y < height && x >= 0 && x < width;
}
__device__ inline bool within_bounds_3d(int z, int y, int x, int depth, int height, int width) {
  return z >= 0 && z < depth && within_bounds_2d(y, x, height, width);
}

// These add to the pixel of the plane that starts at `offset`, if there is such a pixel.

template <typename T, typename Index>
__device__ void safe_add_2d(T *data, int y, int x, int yStride, int xStride, int height, int width,
                            T value, Index offset, Index count) {
  if (within_bounds_2d(y, x, height, width))
    fastAtomicAdd(data, offset + y * yStride + x * xStride, count, value, true);
}
template <typename T, typename Index>
__device__ void safe_add_3d(T *data, int z, int y, int x, int zStride, int yStride, int xStride,
                            int depth, int height, int width, T value, Index offset, Index count) {
  if (z >= 0 && z < depth)
    safe_add_2d(data, y, x, yStride, xStride, height, width, value, offset + z * zStride, count);
}

} // namespace without_pytorch
} // namespace at::native
