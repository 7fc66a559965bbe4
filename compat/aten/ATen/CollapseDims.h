#pragma once

#include <c10/util/Exception.h>

#include <utility>

namespace at {
inline namespace without_pytorch {

/// Drops the dimensions of size 1, and joins neighbours that one stride can walk. `kept` stays as
/// it is. Returns where it is now, and the new rank.
template <class T>
std::pair<int64_t, int64_t> collapse_dims(T *sizes, T *strides, int64_t rank, int kept = -1) {
  TORCH_CHECK(kept >= -1 && kept < rank, "expected excluded dim between -1 and dims - 1")
  int64_t count = 0, keptAt = -1;
  for (int64_t dim = 0; dim < rank; ++dim) {
    if (dim == kept)
      keptAt = count;
    else if (sizes[dim] == 1)
      continue;
    const bool joins = dim != kept && count > 0 && count - 1 != keptAt &&
                       strides[count - 1] == sizes[dim] * strides[dim];
    count += !joins;
    sizes[count - 1] = joins ? sizes[count - 1] * sizes[dim] : sizes[dim];
    strides[count - 1] = strides[dim];
  }
  if (count > 1 || (count == 1 && sizes[0] != 1))
    return {keptAt, count};
  sizes[0] = strides[0] = 1;
  return {0, 1};
}

} // namespace without_pytorch
} // namespace at
