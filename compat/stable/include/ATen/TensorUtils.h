// Checks of arguments, whose messages name the argument and the function.
#pragma once

#include <ATen/core/Tensor.h>

namespace at {
inline namespace stable_abi {

/// The name of the function whose arguments are checked.
using CheckedFrom = const char *;

struct TensorArg {
  TensorArg(const Tensor &tensor, const char *name, int pos)
      : tensor(tensor), name(name), pos(pos) {}
  TensorArg(Tensor &&tensor, const char *name, int pos) = delete;

  const Tensor *operator->() const { return &tensor; }
  const Tensor &operator*() const { return tensor; }

  const Tensor &tensor;
  const char *name;
  /// Counts from 1. Zero stands for `self` or a result.
  int pos;
};
using TensorGeometryArg = TensorArg;

std::ostream &operator<<(std::ostream &out, const TensorArg &argument);

void checkDefined(CheckedFrom from, const TensorArg &t);
void checkContiguous(CheckedFrom from, const TensorArg &t);
void checkDim(CheckedFrom from, const TensorArg &t, int64_t dim);
void checkDim(CheckedFrom from, const Tensor &tensor, const char *name, int pos, int64_t dim);
void checkDimRange(CheckedFrom from, const TensorArg &t, int64_t begin, int64_t end);
void checkSize(CheckedFrom from, const TensorArg &t, IntArrayRef sizes);
void checkSize(CheckedFrom from, const TensorArg &t, int64_t dim, int64_t size);
void checkNumel(CheckedFrom from, const TensorArg &t, int64_t numel);
void checkScalarType(CheckedFrom from, const TensorArg &t, ScalarType type);
void checkScalarTypes(CheckedFrom from, const TensorArg &t, ArrayRef<ScalarType> types);

void checkSameDim(CheckedFrom from, const TensorArg &a, const TensorArg &b);
void checkSameSize(CheckedFrom from, const TensorArg &a, const TensorArg &b);
void checkSameNumel(CheckedFrom from, const TensorArg &a, const TensorArg &b);
void checkSameType(CheckedFrom from, const TensorArg &a, const TensorArg &b);
void checkSameGPU(CheckedFrom from, const TensorArg &a, const TensorArg &b);

// All but the first of these skip undefined tensors.
void checkAllDefined(CheckedFrom from, ArrayRef<TensorArg> tensors);
void checkAllContiguous(CheckedFrom from, ArrayRef<TensorArg> tensors);
void checkAllSameSize(CheckedFrom from, ArrayRef<TensorArg> tensors);
void checkAllSameNumel(CheckedFrom from, ArrayRef<TensorArg> tensors);
void checkAllSameType(CheckedFrom from, ArrayRef<TensorArg> tensors);
void checkAllSameGPU(CheckedFrom from, ArrayRef<TensorArg> tensors);
void checkDeviceType(CheckedFrom from, TensorList tensors, DeviceType type);
void checkBackend(CheckedFrom from, TensorList tensors, Backend backend);
void checkLayout(CheckedFrom from, TensorList tensors, Layout layout);

void check_dim_size(const Tensor &tensor, int64_t rank, int64_t dim, int64_t size);

inline void *maybe_data_ptr(const Tensor &tensor) {
  return tensor.defined() ? tensor.data_ptr() : nullptr;
}

} // namespace stable_abi
} // namespace at

#define TORCH_CHECK_TENSOR_ALL(condition, ...)                                                     \
  TORCH_CHECK((condition).all().item<bool>(), __VA_ARGS__)
