#pragma once

#include <ATen/Functions.h>

namespace at::native {
inline namespace stable_abi {

/// Gives an `out` argument its sizes, and returns whether they have changed.
TENSORLIFT_CALLS("resize_") bool resize_output(const Tensor &output, IntArrayRef sizes);

} // namespace stable_abi
} // namespace at::native
