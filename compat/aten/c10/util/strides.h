#pragma once

#include <c10/util/SmallVector.h>

namespace c10 {
inline namespace without_pytorch {

inline DimVector contiguous_strides(IntArrayRef sizes) {
  DimVector strides(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim > 1; --dim)
    strides[dim - 2] = strides[dim - 1] * (sizes[dim - 1] > 1 ? sizes[dim - 1] : 1);
  return strides;
}

} // namespace without_pytorch
} // namespace c10
