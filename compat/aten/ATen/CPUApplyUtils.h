// Calls a function on each set of elements at the same position in row-major order.
#pragma once

#include <ATen/ATen.h>
#include <ATen/CollapseDims.h>

namespace at {
inline namespace TENSORLIFT_ATEN_BACK_END {

/// Walks the elements of a tensor.
template <class T>
class ElementCursor {
public:
  ElementCursor(const Tensor &tensor, int64_t count)
      : element_(tensor.data_ptr<T>()), sizes_(tensor.sizes()), strides_(tensor.strides()),
        index_(sizes_.size()) {
    TORCH_CHECK(tensor.is_cpu(), "CPU_tensor_apply was given a tensor on ", tensor.device());
    TORCH_CHECK(tensor.numel() == count, "inconsistent tensor size, expected ", count,
                " elements but got ", sizes_);
  }

  T &next() {
    T &current = *element_;
    for (size_t dim = index_.size(); dim-- > 0;) {
      if (++index_[dim] < sizes_[dim]) {
        element_ += strides_[dim];
        break;
      }
      element_ -= (sizes_[dim] - 1) * strides_[dim];
      index_[dim] = 0;
    }
    return current;
  }

private:
  T *element_;
  IntArrayRef sizes_, strides_;
  std::vector<int64_t> index_;
};

template <class Function, class... Types>
void applyToElements(const Function &function, int64_t count, ElementCursor<Types>... cursors) {
  for (int64_t i = 0; i < count; ++i)
    function(cursors.next()...);
}

template <class A, class B, class Function>
void CPU_tensor_apply2(const Tensor &a, const Tensor &b, const Function &function) {
  const int64_t count = a.numel();
  applyToElements(function, count, ElementCursor<A>(a, count), ElementCursor<B>(b, count));
}

template <class A, class B, class C, class Function>
void CPU_tensor_apply3(const Tensor &a, const Tensor &b, const Tensor &c,
                       const Function &function) {
  const int64_t count = a.numel();
  applyToElements(function, count, ElementCursor<A>(a, count), ElementCursor<B>(b, count),
                  ElementCursor<C>(c, count));
}

template <class A, class B, class C, class D, class Function>
void CPU_tensor_apply4(const Tensor &a, const Tensor &b, const Tensor &c, const Tensor &d,
                       const Function &function) {
  const int64_t count = a.numel();
  applyToElements(function, count, ElementCursor<A>(a, count), ElementCursor<B>(b, count),
                  ElementCursor<C>(c, count), ElementCursor<D>(d, count));
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at
