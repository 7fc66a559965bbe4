#pragma once

#include <ATen/Functions.h>

namespace at::native {
inline namespace stable_abi {

/// The dtype to which an operator would promote all of them.
TENSORLIFT_CALLS("result_type.Tensor") ScalarType result_type(TensorList tensors);

} // namespace stable_abi
} // namespace at::native
