#pragma once

#include <ATen/native/CanUse32BitIndexMath.h>

namespace at::native {

// Code casts Python's integers to these.
namespace detail {
inline namespace without_pytorch {
// NOLINTBEGIN(performance-enum-size)
enum class GridSamplerInterpolation { Bilinear, Nearest, Bicubic };
enum class GridSamplerPadding { Zeros, Border, Reflection };
// NOLINTEND(performance-enum-size)
} // namespace without_pytorch
} // namespace detail

using detail::GridSamplerInterpolation;
using detail::GridSamplerPadding;

} // namespace at::native
