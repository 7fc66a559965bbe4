// Namespace `torch` is namespace `at`, except that its factories honour `requires_grad`.
#pragma once

#include <ATen/ATen.h>
#include <tensorlift/aten/torch_names.h>
#include <torch/library.h>

// Much code relies on PyTorch to bring these in.
#include <atomic>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace torch {
inline namespace stable_abi {

#include <tensorlift/stable/factories.inc>

using Deleter = std::function<void(void *)>;

inline Tensor from_blob(void *data, IntArrayRef sizes, const TensorOptions &options = {}) {
  return at::from_blob(data, sizes, options).set_requires_grad(options.requires_grad());
}
inline Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                        const TensorOptions &options = {}) {
  return at::from_blob(data, sizes, strides, options).set_requires_grad(options.requires_grad());
}
TENSORLIFT_SINCE("2.11")
inline Tensor from_blob(void *data, IntArrayRef sizes, const std::function<void(void *)> &deleter,
                        const TensorOptions &options = {}) {
  return at::from_blob(data, sizes, deleter, options).set_requires_grad(options.requires_grad());
}
TENSORLIFT_SINCE("2.11")
inline Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                        const std::function<void(void *)> &deleter,
                        const TensorOptions &options = {}) {
  return at::from_blob(data, sizes, strides, deleter, options)
      .set_requires_grad(options.requires_grad());
}

/// As in Python, integers become `kLong`, and other real numbers the default dtype.
Tensor tensor(const TensorData &data, const TensorOptions &options = {});

} // namespace stable_abi

namespace autograd {
using Variable = Tensor;
using c10::AutoGradMode;
using c10::GradMode;

inline namespace stable_abi {
inline Variable make_variable(const Tensor &data, bool requires_grad = false) {
  return data.defined() ? data.detach().set_requires_grad(requires_grad) : data;
}
} // namespace stable_abi
} // namespace autograd

} // namespace torch
