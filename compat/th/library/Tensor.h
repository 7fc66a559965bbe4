// TH's tensors and storages, for any element type and device.
//
// Old code reads, and may write, the fields that these structs start with. So those are the truth,
// and an `at::Tensor` is made from them for each operation.
#pragma once

#include <tensorlift/th/functions.h>

#include <ATen/ATen.h>

#include <atomic>
#include <stdexcept>
#include <vector>

namespace tensorlift::th {

using Longs = at::IntArrayRef;

struct Storage {
  TENSORLIFT_TH_STORAGE_FIELDS(void)
  /// All of the storage, as a vector.
  at::Tensor flat;
  std::atomic<int> references = 1;
};

/// Without dimensions it is empty, and no dimension has a size of zero.
struct Tensor {
  TENSORLIFT_TH_TENSOR_FIELDS(Storage)
  at::TensorOptions options;
  /// What `size` and `stride` point to.
  std::vector<int64_t> sizes = {}, strides = {};
  std::atomic<int> references = 1;
};

/// TH threw `std::runtime_error`.
inline void require(bool holds, const char *otherwise) {
  if (!holds)
    throw std::runtime_error(otherwise);
}

template <typename Counted>
Counted *retain(Counted *object) {
  if (object)
    ++object->references;
  return object;
}

inline void release(Storage *s) {
  if (s && --s->references == 0)
    delete s;
}

inline void release(Tensor *t) {
  if (t && --t->references == 0) {
    release(t->storage);
    delete t;
  }
}

// Storages.

inline const at::Tensor &view(const Storage *s) { return s->flat; }

/// Keeps the elements, and the identity of PyTorch's storage.
inline void resize(Storage *s, ptrdiff_t size) {
  s->data = s->flat.resize_({size}).data_ptr();
  s->size = size;
}

inline Storage *newStorage(const at::Tensor &flat) {
  return new Storage{flat.data_ptr(), flat.numel(), flat};
}

inline Storage *newStorage(at::TensorOptions options, ptrdiff_t size) {
  return newStorage(at::empty({size}, options));
}

inline Storage *newStorageOf(at::TensorOptions options, at::ArrayRef<at::Scalar> values) {
  Storage *s = newStorage(options, values.size());
  for (size_t i = 0; i != values.size(); ++i)
    s->flat[i].fill_(values[i]);
  return s;
}

inline at::Tensor element(const Storage *s, ptrdiff_t index) {
  require(0 <= index && index < s->size, "index out of range");
  return s->flat[index];
}

inline Longs longs(const Storage *s) {
  return s ? Longs(static_cast<int64_t *>(s->data), s->size) : Longs();
}

inline Storage *newLongs(Longs values) { return newStorage(at::tensor(values, at::kLong)); }

// The geometry of tensors.

inline Longs sizes(const Tensor *t) { return Longs(t->size, t->nDimension); }
inline Longs strides(const Tensor *t) { return Longs(t->stride, t->nDimension); }
inline ptrdiff_t count(const Tensor *t) {
  return t->nDimension ? c10::multiply_integers(sizes(t)) : 0;
}

/// Unlike ATen, TH does not count from the end.
inline int64_t dimension(const Tensor *t, int d) {
  require(0 <= d && d < t->nDimension, "dimension out of range");
  return d;
}

inline at::Tensor view(const Tensor *t) {
  return t->nDimension ? t->storage->flat.as_strided(sizes(t), strides(t), t->storageOffset)
                       : at::empty({0}, t->options);
}

inline void *data(const Tensor *t) {
  if (!t->storage || !t->storage->data)
    return nullptr;
  return static_cast<char *>(t->storage->data) + t->storageOffset * t->options.dtype().itemsize();
}

inline int deviceOf(const Tensor *t) {
  return t->storage && t->storage->size ? t->storage->flat.get_device() : -1;
}

inline bool isSetTo(const Tensor *t, const Tensor *u) {
  return t->storage && t->storage == u->storage && t->storageOffset == u->storageOffset &&
         sizes(t) == sizes(u) && strides(t) == strides(u);
}

/// The first size that is not positive ends the list. A stride that is negative or absent is that
/// of a contiguous tensor, but a tensor that fits already keeps its own. The storage never shrinks.
inline void resize(Tensor *t, Longs size, Longs stride = {}) {
  require(stride.empty() || stride.size() == size.size(), "inconsistent size and stride");
  std::vector<int64_t> newSizes(
      size.begin(), std::find_if(size.begin(), size.end(), [](int64_t n) { return n <= 0; }));
  auto isGiven = [&](size_t d) { return !stride.empty() && stride[d] >= 0; };
  bool fits = sizes(t) == Longs(newSizes);
  for (size_t d = 0; fits && d != newSizes.size(); ++d)
    fits = !isGiven(d) || stride[d] == t->stride[d];

  std::vector<int64_t> newStrides(newSizes.size());
  int64_t next = 1, end = t->storageOffset + 1;
  for (size_t d = newSizes.size(); d-- != 0;) {
    newStrides[d] = fits ? t->stride[d] : isGiven(d) ? stride[d] : next;
    next = newStrides[d] * newSizes[d];
    end += (newSizes[d] - 1) * newStrides[d];
  }
  if (!newSizes.empty() && !t->storage)
    t->storage = newStorage(t->options, end);
  else if (!newSizes.empty() && t->storage->size < end)
    resize(t->storage, end);

  // Old code reads `size[0]` of an empty tensor, and holds `size` across a resize.
  constexpr size_t room = 8;
  t->nDimension = newSizes.size();
  for (auto [field, values] : {std::pair(&t->sizes, &newSizes), {&t->strides, &newStrides}}) {
    values->resize(std::max(room, values->size()));
    *field = *values;
  }
  t->size = t->sizes.data();
  t->stride = t->strides.data();
}

inline void setStorage(Tensor *t, Storage *s, ptrdiff_t offset, Longs size, Longs stride) {
  require(offset >= 0, "invalid storage offset");
  release(std::exchange(t->storage, retain(s)));
  t->storageOffset = offset;
  resize(t, size, stride);
}

/// Makes `t` the view `v` of the elements of `s`. A scalar becomes a vector of one element.
inline void setView(Tensor *t, Storage *s, const at::Tensor &v) {
  if (v.numel() == 0)
    setStorage(t, s, v.storage_offset(), {}, {});
  else if (v.dim() == 0)
    setStorage(t, s, v.storage_offset(), {1}, {1});
  else
    setStorage(t, s, v.storage_offset(), v.sizes(), v.strides());
}

inline void setView(Tensor *t, Tensor *source, const at::Tensor &v) {
  setView(t, source->storage, v);
}

inline Tensor *newTensor(at::TensorOptions options, Storage *s = nullptr, ptrdiff_t offset = 0,
                         Longs size = {}, Longs stride = {}) {
  std::unique_ptr<Tensor, void (*)(Tensor *)> t(
      new Tensor{nullptr, nullptr, 0, nullptr, 0, options}, release);
  setStorage(t.get(), s, offset, size, stride);
  return t.release();
}

inline Tensor *newView(Tensor *source, const at::Tensor &v) {
  Tensor *t = newTensor(source->options);
  setView(t, source, v);
  return t;
}

inline at::Tensor narrow(const Tensor *t, int d, int64_t first, int64_t size) {
  require(first >= 0 && size > 0, "out of range");
  return view(t).narrow(dimension(t, d), first, size);
}

inline at::Tensor select(const Tensor *t, int d, int64_t index) {
  require(t->nDimension > 1, "cannot select on a vector");
  require(index >= 0, "out of range");
  return view(t).select(dimension(t, d), index);
}

inline at::Tensor transpose(const Tensor *t, int d, int e) {
  return view(t).transpose(dimension(t, d), dimension(t, e));
}

inline at::Tensor unfold(const Tensor *t, int d, int64_t size, int64_t step) {
  return view(t).unfold(dimension(t, d), size, step);
}

inline at::Tensor squeeze(const Tensor *t, int d) {
  return t->size[dimension(t, d)] == 1 && t->nDimension > 1 ? view(t).squeeze(d) : view(t);
}

inline at::Tensor unsqueeze(const Tensor *t, int d) {
  require(t->nDimension > 0 && d >= 0, "dimension out of range");
  return view(t).unsqueeze(d);
}

} // namespace tensorlift::th
