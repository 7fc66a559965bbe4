#pragma once

#include <ATen/core/Tensor.h>
#include <c10/util/accumulate.h>

namespace at {
inline namespace stable_abi {

bool geometry_is_contiguous(IntArrayRef sizes, IntArrayRef strides);

/// A copy of a tensor's shape.
class TensorGeometry {
public:
  TensorGeometry() = default;
  explicit TensorGeometry(const Tensor &tensor)
      : sizes_(tensor.sizes()), strides_(tensor.strides()), offset_(tensor.storage_offset()) {}

  int64_t dim() const { return static_cast<int64_t>(sizes_.size()); }
  int64_t numel() const { return multiply_integers(sizes_); }
  IntArrayRef sizes() const { return sizes_; }
  IntArrayRef strides() const { return strides_; }
  int64_t size(int64_t index) const { return sizes_.at(maybe_wrap_dim(index, dim())); }
  int64_t stride(int64_t index) const { return strides_.at(maybe_wrap_dim(index, dim())); }
  int64_t storage_offset() const { return offset_; }
  bool is_contiguous() const { return numel() == 0 || geometry_is_contiguous(sizes_, strides_); }

private:
  DimVector sizes_, strides_;
  int64_t offset_ = 0;
};

} // namespace stable_abi
} // namespace at
