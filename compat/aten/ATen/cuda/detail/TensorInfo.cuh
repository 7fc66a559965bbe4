// A tensor of any rank, as a kernel's argument.
#pragma once

#include <ATen/CollapseDims.h>

#define MAX_TENSORINFO_DIMS 25

namespace at::cuda::detail {
inline namespace without_pytorch {

template <typename T, typename Index>
struct TensorInfo {
  T *data = nullptr;
  Index sizes[MAX_TENSORINFO_DIMS];
  Index strides[MAX_TENSORINFO_DIMS];
  int dims = 0;

  TensorInfo() = default;
  TensorInfo(T *data, int dims, const Index *sizes, const Index *strides) : data(data), dims(dims) {
    TORCH_CHECK(dims <= MAX_TENSORINFO_DIMS, "a TensorInfo cannot have ", dims, " dimensions")
    for (int dim = 0; dim < dims; ++dim) {
      this->sizes[dim] = sizes[dim];
      this->strides[dim] = strides[dim];
    }
  }

  void reduceDim(int dim) {
    TORCH_CHECK(dim >= 0 && dim < dims, "dimension ", dim, " is not one of ", dims)
    sizes[dim] = 1;
  }
  /// See `collapse_dims`. Returns where `kept` is now.
  int collapseDims(int kept = -1) {
    const auto [keptAt, rank] = collapse_dims(sizes, strides, dims, kept);
    dims = static_cast<int>(rank);
    return static_cast<int>(keptAt);
  }
  C10_HOST_DEVICE bool isContiguous() const { return dims == 1 && strides[0] == 1; }
};

/// Finds the element at a position in row-major order. `Dims` is -1 if the rank is not constant.
template <typename T, typename Index, int Dims>
struct IndexToOffset {
  static C10_HOST_DEVICE Index get(Index position, const TensorInfo<T, Index> &info) {
    Index offset = 0;
    for (int dim = (Dims < 0 ? info.dims : Dims) - 1; dim > 0; --dim) {
      offset += position % info.sizes[dim] * info.strides[dim];
      position /= info.sizes[dim];
    }
    return offset + position * info.strides[0];
  }
};

} // namespace without_pytorch
} // namespace at::cuda::detail
