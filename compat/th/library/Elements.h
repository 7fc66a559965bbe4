// Reading, writing and computing the elements of TH's tensors.
#pragma once

#include "Tensor.h"

namespace tensorlift::th {

template <typename Real>
at::Scalar scalar(Real value) {
  if constexpr (std::is_same_v<Real, THHalf>)
    return at::Half(value.x, at::Half::from_bits());
  else
    return value;
}

template <typename Real>
Real item(const at::Tensor &one) {
  if constexpr (std::is_same_v<Real, THHalf>)
    return {one.item<at::Half>().x};
  else
    return one.item<Real>();
}

/// The place of an element in the storage.
inline ptrdiff_t offsetOf(const Tensor *t, Longs index) {
  require(index.size() == sizes(t).size(), "the tensor has another number of dimensions");
  ptrdiff_t offset = t->storageOffset;
  for (size_t d = 0; d != index.size(); ++d) {
    require(0 <= index[d] && index[d] < t->size[d], "index out of range");
    offset += index[d] * t->stride[d];
  }
  return offset;
}

template <typename Real>
Real get(const Tensor *t, Longs index) {
  const ptrdiff_t offset = offsetOf(t, index);
  return t->storage->flat.is_cpu() ? static_cast<Real *>(t->storage->data)[offset]
                                   : item<Real>(element(t->storage, offset));
}

inline void setAll(const at::Tensor &to, const at::Scalar &value) { to.fill_(value); }

template <typename Real>
void set(Tensor *t, Longs index, Real value) {
  const ptrdiff_t offset = offsetOf(t, index);
  if (t->storage->flat.is_cpu())
    static_cast<Real *>(t->storage->data)[offset] = value;
  else
    setAll(element(t->storage, offset), scalar(value));
}

inline at::Tensor paired(const at::Tensor &from, const at::Tensor &with) {
  require(from.numel() == with.numel(), "inconsistent tensor size");
  return from.reshape(with.sizes());
}

inline at::Tensor paired(const Tensor *from, const Tensor *with) {
  return paired(view(from), view(with));
}

/// ATen refuses operands that overlap, and TH did not.
inline void copyAll(const at::Tensor &to, const at::Tensor &from) {
  to.copy_(paired(to.is_alias_of(from) ? from.clone() : from, to));
}

inline void assign(Tensor *result, const at::Tensor &value) {
  if (value.dim() == 0)
    resize(result, Longs{1});
  else
    resize(result, value.numel() ? value.sizes() : Longs());
  copyAll(view(result), value);
}

inline void assign(Tensor *values, Tensor *indices,
                   const std::tuple<at::Tensor, at::Tensor> &both) {
  assign(values, std::get<0>(both));
  assign(indices, std::get<1>(both));
}

inline Tensor *newClone(const Tensor *t) {
  Tensor *clone = newTensor(t->options);
  assign(clone, view(t));
  return clone;
}

/// Integers are divided as in C.
inline std::optional<std::string_view> rounding(const Tensor *t) {
  if (at::isFloatingType(t->options.dtype().toScalarType()))
    return std::nullopt;
  return "trunc";
}

/// As in C, where ATen rounds halves to even.
inline at::Tensor roundAwayFromZero(const at::Tensor &x) {
  const at::Tensor whole = x.trunc();
  return at::where((x - whole).abs() >= 0.5, whole + x.sign(), whole);
}

template <typename Sum>
at::Tensor widen(const at::Tensor &x) {
  return x.to(c10::CppTypeToScalarType<Sum>::value);
}

} // namespace tensorlift::th
