// Functions that make tensors.
#pragma once

#include <tensorlift/tensor/Tensor.h>

#include <functional>

namespace tensorlift {

/// The elements are uninitialised.
Tensor empty(IntArrayRef sizes, TensorOptions options = {},
             std::optional<MemoryFormat> format = std::nullopt);
Tensor empty_strided(IntArrayRef sizes, IntArrayRef strides, TensorOptions options = {});
Tensor zeros(IntArrayRef sizes, TensorOptions options = {});
Tensor ones(IntArrayRef sizes, TensorOptions options = {});
/// Without a dtype in `options`, the kind of `value` picks Bool, Long, Float or ComplexFloat.
Tensor full(IntArrayRef sizes, const Scalar &value, TensorOptions options = {});

/// The `_like` forms keep the dimension order of `self` unless given a format.
Tensor empty_like(const Tensor &self, TensorOptions options = {},
                  std::optional<MemoryFormat> format = std::nullopt);
Tensor zeros_like(const Tensor &self, TensorOptions options = {},
                  std::optional<MemoryFormat> format = std::nullopt);
Tensor ones_like(const Tensor &self, TensorOptions options = {},
                 std::optional<MemoryFormat> format = std::nullopt);
Tensor full_like(const Tensor &self, const Scalar &value, TensorOptions options = {},
                 std::optional<MemoryFormat> format = std::nullopt);

/// A function that frees external memory. Unlike its base it cannot be made from `{0}`, which
/// therefore always means a list of strides.
struct Deleter : std::function<void(void *)> {
  Deleter() = default;
  template <class F, class = std::enable_if_t<std::is_constructible_v<function, F>>>
  Deleter(F callable) : function(std::move(callable)) {}
};

/// Views memory that the caller allocated. Strides may be zero or negative.
///
/// A deleter is called with `data` exactly once: when the last view is gone, or at once if this
/// throws. Without one, the memory must outlive the views.
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, Deleter deleter,
                 TensorOptions options = {});
Tensor from_blob(void *data, IntArrayRef sizes, Deleter deleter, TensorOptions options = {});

inline Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                        TensorOptions options = {}) {
  return from_blob(data, sizes, strides, Deleter(), options);
}
inline Tensor from_blob(void *data, IntArrayRef sizes, TensorOptions options = {}) {
  return from_blob(data, sizes, Deleter(), options);
}

} // namespace tensorlift
