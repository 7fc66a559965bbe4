// The GPUs, for a file that is built without CUDA's headers.
#pragma once

#include <c10/macros/Macros.h>

namespace torch::cuda {
inline namespace stable_abi {

TENSORLIFT_CALLS_PYTHON size_t device_count();
TENSORLIFT_CALLS_PYTHON bool is_available();
TENSORLIFT_CALLS_PYTHON bool cudnn_is_available();
TENSORLIFT_CALLS_PYTHON void manual_seed(uint64_t seed);
TENSORLIFT_CALLS_PYTHON void manual_seed_all(uint64_t seed);
TENSORLIFT_CALLS_PYTHON void synchronize(int64_t index = -1);

} // namespace stable_abi
} // namespace torch::cuda
