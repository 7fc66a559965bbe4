#pragma once

#include <ATen/core/Tensor.h>
#include <tensorlift/tensor/Factories.h>

namespace at {
inline namespace without_pytorch {

// An unqualified call also finds the runtime's function, through its arguments. These are templates
// so that it is not ambiguous.

template <typename = void>
Tensor empty(IntArrayRef sizes, TensorOptions options = {},
             optional<MemoryFormat> format = nullopt) {
  return ::tensorlift::empty(sizes, options, format);
}
template <typename = void>
Tensor empty_strided(IntArrayRef sizes, IntArrayRef strides, TensorOptions options = {}) {
  return ::tensorlift::empty_strided(sizes, strides, options);
}
template <typename = void>
Tensor zeros(IntArrayRef sizes, TensorOptions options = {}) {
  return ::tensorlift::zeros(sizes, options);
}
template <typename = void>
Tensor ones(IntArrayRef sizes, TensorOptions options = {}) {
  return ::tensorlift::ones(sizes, options);
}
template <typename = void>
Tensor full(IntArrayRef sizes, const Scalar &value, TensorOptions options = {}) {
  return ::tensorlift::full(sizes, value, options);
}
template <typename = void>
Tensor empty_like(const Tensor &self, TensorOptions options = {},
                  optional<MemoryFormat> format = nullopt) {
  return ::tensorlift::empty_like(self, options, format);
}
template <typename = void>
Tensor zeros_like(const Tensor &self, TensorOptions options = {},
                  optional<MemoryFormat> format = nullopt) {
  return ::tensorlift::zeros_like(self, options, format);
}
template <typename = void>
Tensor ones_like(const Tensor &self, TensorOptions options = {},
                 optional<MemoryFormat> format = nullopt) {
  return ::tensorlift::ones_like(self, options, format);
}
template <typename = void>
Tensor full_like(const Tensor &self, const Scalar &value, TensorOptions options = {},
                 optional<MemoryFormat> format = nullopt) {
  return ::tensorlift::full_like(self, value, options, format);
}
template <typename = void>
Tensor from_blob(void *data, IntArrayRef sizes, TensorOptions options = {}) {
  return ::tensorlift::from_blob(data, sizes, options);
}
template <typename = void>
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, TensorOptions options = {}) {
  return ::tensorlift::from_blob(data, sizes, strides, options);
}
template <typename = void>
Tensor from_blob(void *data, IntArrayRef sizes, const ::tensorlift::Deleter &deleter,
                 TensorOptions options = {}) {
  return ::tensorlift::from_blob(data, sizes, deleter, options);
}
template <typename = void>
Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides,
                 const ::tensorlift::Deleter &deleter, TensorOptions options = {}) {
  return ::tensorlift::from_blob(data, sizes, strides, deleter, options);
}

inline Tensor select(const Tensor &self, int64_t dim, int64_t index) {
  return self.select(dim, index);
}
inline Tensor slice(const Tensor &self, int64_t dim = 0, optional<int64_t> start = nullopt,
                    optional<int64_t> end = nullopt, int64_t step = 1) {
  return self.slice(dim, start, end, step);
}
inline Tensor narrow(const Tensor &self, int64_t dim, int64_t start, int64_t length) {
  return self.narrow(dim, start, length);
}
inline Tensor transpose(const Tensor &self, int64_t dim0, int64_t dim1) {
  return self.transpose(dim0, dim1);
}
inline Tensor t(const Tensor &self) { return self.t(); }
inline Tensor permute(const Tensor &self, IntArrayRef dims) { return self.permute(dims); }
inline Tensor squeeze(const Tensor &self) { return self.squeeze(); }
inline Tensor squeeze(const Tensor &self, int64_t dim) { return self.squeeze(dim); }
inline Tensor squeeze(const Tensor &self, IntArrayRef dims) { return self.squeeze(dims); }
inline Tensor unsqueeze(const Tensor &self, int64_t dim) { return self.unsqueeze(dim); }
inline Tensor as_strided(const Tensor &self, IntArrayRef sizes, IntArrayRef strides,
                         optional<int64_t> offset = nullopt) {
  return self.as_strided(sizes, strides, offset);
}
inline Tensor reshape(const Tensor &self, IntArrayRef sizes) { return self.reshape(sizes); }
inline Tensor flatten(const Tensor &self, int64_t first = 0, int64_t last = -1) {
  return self.flatten(first, last);
}
inline Tensor clone(const Tensor &self, optional<MemoryFormat> format = nullopt) {
  return self.clone(format);
}

#define TENSORLIFT_FUNCTIONS(name)                                                                 \
  TENSORLIFT_MISSING(name, ) TENSORLIFT_MISSING(name##_, ) TENSORLIFT_MISSING(name##_out, )
TENSORLIFT_FORALL_MISSING_OPERATORS(TENSORLIFT_FUNCTIONS)
TENSORLIFT_FORALL_MISSING_FUNCTIONS(TENSORLIFT_FUNCTIONS)
#undef TENSORLIFT_FUNCTIONS

} // namespace without_pytorch
} // namespace at
