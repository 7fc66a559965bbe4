#pragma once

#include <ATen/core/Tensor.h>

#include <functional>

namespace at {
inline namespace stable_abi {

/// The arguments of `from_blob`, by name: `for_blob(data, sizes).strides(strides).make_tensor()`.
class TensorMaker {
public:
  using ContextDeleter = void (*)(void *);

  TensorMaker(void *data, IntArrayRef sizes) : data_(data), sizes_(sizes) {}

  TensorMaker &strides(OptionalIntArrayRef value);
  TensorMaker &storage_offset(optional<int64_t> value);
  TensorMaker &target_device(optional<Device> value);
  TensorMaker &options(TensorOptions value);
  /// It is called with the data.
  TENSORLIFT_SINCE("2.11") TensorMaker &deleter(std::function<void(void *)> value);
  /// `deleter` is called with `value`, even if no tensor is made.
  TENSORLIFT_SINCE("2.11") TensorMaker &context(void *value, ContextDeleter deleter = nullptr);

  Tensor make_tensor();

private:
  void *data_;
  IntArrayRef sizes_;
  OptionalIntArrayRef strides_;
  int64_t offset_ = 0;
  optional<Device> device_;
  TensorOptions options_;
  std::function<void(void *)> deleter_;
  std::shared_ptr<void> context_;
};

TensorMaker for_blob(void *data, IntArrayRef sizes);

} // namespace stable_abi
} // namespace at
