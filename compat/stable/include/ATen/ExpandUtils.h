// Broadcasting.
#pragma once

#include <ATen/Functions.h>

#include <algorithm>

namespace at {
inline namespace stable_abi {

inline bool is_expandable_to(IntArrayRef sizes, IntArrayRef desired) {
  return sizes.size() <= desired.size() &&
         std::equal(sizes.rbegin(), sizes.rend(), desired.rbegin(),
                    [](int64_t size, int64_t goal) { return size == goal || size == 1; });
}

/// The sizes to which both broadcast.
inline std::vector<int64_t> infer_size(IntArrayRef a, IntArrayRef b) {
  if (a.size() < b.size())
    std::swap(a, b);
  std::vector<int64_t> sizes = a.vec();
  std::transform(b.rbegin(), b.rend(), sizes.rbegin(), sizes.rbegin(),
                 [](int64_t other, int64_t size) { return size == 1 ? other : size; });
  TORCH_CHECK(is_expandable_to(b, sizes), "the sizes ", a, " and ", b, " do not broadcast together")
  return sizes;
}

inline DimVector infer_size_dimvector(IntArrayRef a, IntArrayRef b) {
  return DimVector(infer_size(a, b));
}

/// Undoes a broadcast, as a gradient needs.
TENSORLIFT_CALLS("sum_to_size") inline Tensor sum_to(const Tensor &tensor, IntArrayRef sizes) {
  return tensor.sum_to_size(sizes);
}

inline MaybeOwned<Tensor> expand_size(const Tensor &tensor, IntArrayRef sizes,
                                      const char * /*caller*/ = nullptr) {
  return MaybeOwned<Tensor>::owned(tensor.sizes() == sizes ? tensor : tensor.expand(sizes));
}

inline MaybeOwned<Tensor> expand_inplace(const Tensor &self, const Tensor &other,
                                         const char * /*caller*/ = nullptr) {
  return expand_size(other, self.sizes());
}

inline std::tuple<MaybeOwned<Tensor>, MaybeOwned<Tensor>>
expand_outplace(const Tensor &a, const Tensor &b, const char * /*caller*/ = nullptr) {
  const std::vector<int64_t> sizes = infer_size(a.sizes(), b.sizes());
  return {expand_size(a, sizes), expand_size(b, sizes)};
}

inline std::tuple<MaybeOwned<Tensor>, MaybeOwned<Tensor>, MaybeOwned<Tensor>>
expand_outplace(const Tensor &a, const Tensor &b, const Tensor &c,
                const char * /*caller*/ = nullptr) {
  const std::vector<int64_t> sizes = infer_size(infer_size(a.sizes(), b.sizes()), c.sizes());
  return {expand_size(a, sizes), expand_size(b, sizes), expand_size(c, sizes)};
}

} // namespace stable_abi
} // namespace at
