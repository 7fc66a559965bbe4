#pragma once

#include <ATen/core/Tensor.h>

#include <limits>

namespace at::native {
inline namespace TENSORLIFT_ATEN_BACK_END {

/// Whether the count of elements, and the offset of each, is below `limit`.
inline bool canUse32BitIndexMath(const Tensor &tensor,
                                 int64_t limit = std::numeric_limits<int32_t>::max()) {
  int64_t lastOffset = 0;
  for (int64_t dim = 0; dim < tensor.dim() && tensor.numel() > 0; ++dim)
    lastOffset += (tensor.size(dim) - 1) * tensor.stride(dim);
  return tensor.numel() < limit && lastOffset < limit;
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at::native
