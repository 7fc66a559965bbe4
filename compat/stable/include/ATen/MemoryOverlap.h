// Whether writing to one element could change another.
#pragma once

#include <ATen/core/Tensor.h>

namespace at {
inline namespace stable_abi {

enum class MemOverlap : uint8_t { No, Yes, TooHard };
enum class MemOverlapStatus : uint8_t { Full, Partial, No, TooHard };

MemOverlap has_internal_overlap(const Tensor &tensor);
TENSORLIFT_CALLS_PYTHON MemOverlapStatus get_overlap_status(const Tensor &a, const Tensor &b);

// These throw only if the overlap is certain.
void assert_no_internal_overlap(const Tensor &tensor);
TENSORLIFT_CALLS_PYTHON void assert_no_partial_overlap(const Tensor &a, const Tensor &b);
TENSORLIFT_CALLS_PYTHON void assert_no_overlap(const Tensor &a, const Tensor &b);

} // namespace stable_abi
} // namespace at
