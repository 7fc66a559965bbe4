#pragma once

#include <ATen/cuda/detail/TensorInfo.cuh>
#include <ATen/native/CanUse32BitIndexMath.h>

#include <map>

namespace at::cuda::detail {
inline namespace TENSORLIFT_ATEN_BACK_END {

using native::canUse32BitIndexMath;

/// False only if no two indices can reach the same element.
inline bool maybeOverlappingIndices(const Tensor &tensor) {
  std::multimap<int64_t, int64_t> sizesByStride;
  for (int64_t dim = 0; dim < tensor.dim(); ++dim)
    if (tensor.size(dim) > 1)
      sizesByStride.emplace(tensor.stride(dim), tensor.size(dim));
  int64_t reach = 0;
  for (const auto &[stride, size] : sizesByStride) {
    if (stride <= reach)
      return true;
    reach = (size - 1) * stride;
  }
  return false;
}

template <typename T, typename Index>
TensorInfo<T, Index> getTensorInfo(const Tensor &tensor) {
  const std::vector<Index> sizes(tensor.sizes().begin(), tensor.sizes().end());
  const std::vector<Index> strides(tensor.strides().begin(), tensor.strides().end());
  TensorInfo<T, Index> info(nullptr, static_cast<int>(sizes.size()), sizes.data(), strides.data());
  if constexpr (std::is_const_v<T>)
    info.data = tensor.const_data_ptr<std::remove_const_t<T>>();
  else
    info.data = tensor.data_ptr<T>();
  // IndexToOffset reads the first stride even of a single number.
  if (sizes.empty())
    info.sizes[0] = info.strides[0] = 1;
  return info;
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at::cuda::detail
