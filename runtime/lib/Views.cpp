// Views. The stride of a dimension of size one is arbitrary, but code looks at it, so each view
// chooses the one that ATen does.
#include "Shape.h"

#include <tensorlift/tensor/Tensor.h>

#include <algorithm>

namespace tensorlift {

using namespace detail;

namespace {

/// The shape of a view that is being worked out.
struct Geometry {
  DimVector sizes;
  DimVector strides;

  Geometry() = default;
  explicit Geometry(const Tensor &tensor) : sizes(tensor.sizes()), strides(tensor.strides()) {}

  void append(int64_t size, int64_t stride) {
    sizes.push_back(size);
    strides.push_back(stride);
  }
};

Tensor makeView(const Tensor &base, IntArrayRef sizes, IntArrayRef strides, int64_t offset) {
  auto view =
      make_intrusive<TensorImpl>(base.storage(), base.scalar_type(), sizes, strides, offset);
  view->set_requires_grad(base.requires_grad());
  return Tensor(std::move(view));
}

Tensor makeView(const Tensor &base, const Geometry &geometry) {
  return makeView(base, geometry.sizes, geometry.strides, base.storage_offset());
}

template <class Predicate>
Geometry withoutDims(const Tensor &tensor, Predicate drop) {
  const IntArrayRef sizes = tensor.sizes(), strides = tensor.strides();
  Geometry kept;
  for (size_t d = 0; d < sizes.size(); ++d)
    if (!drop(static_cast<int64_t>(d)))
      kept.append(sizes[d], strides[d]);
  return kept;
}

/// Never negative. A negative stride can start an empty view before its storage, and `resize_`
/// would then put elements there.
int64_t offsetOf(const Tensor &tensor, int64_t dim, int64_t index) {
  return std::max<int64_t>(
      checkedAdd(tensor.storage_offset(), checkedMultiply(index, tensor.strides()[dim])), 0);
}

/// Wraps each of `dims`, and throws if one comes twice.
DimVector wrapDistinct(IntArrayRef dims, int64_t rank) {
  DimVector wrapped;
  for (const int64_t given : dims) {
    const int64_t dim = maybe_wrap_dim(given, rank);
    TENSORLIFT_CHECK_VALUE(std::count(wrapped.begin(), wrapped.end(), dim) == 0, "dimension ", dim,
                           " appears twice in ", dims);
    wrapped.push_back(dim);
  }
  return wrapped;
}

/// Replaces a size of -1 by the one that gives `numel` elements.
DimVector inferSizes(IntArrayRef requested, int64_t numel) {
  DimVector sizes(requested);
  int64_t *unknown = nullptr;
  int64_t known = 1;
  bool valid = true;
  for (int64_t &size : sizes) {
    if (size == -1 && !unknown)
      unknown = &size;
    else
      valid &= size >= 0 && !__builtin_mul_overflow(known, size, &known);
  }
  TENSORLIFT_CHECK_VALUE(valid && (unknown ? known > 0 && numel % known == 0 : known == numel),
                         "shape ", requested, " is invalid for a tensor of ", numel, " elements");
  if (unknown)
    *unknown = numel / known;
  return sizes;
}

/// Finds strides under which `newSizes` visits the elements of `tensor` in the same order.
bool findViewStrides(const Tensor &tensor, IntArrayRef newSizes, DimVector &newStrides) {
  const IntArrayRef sizes = tensor.sizes(), strides = tensor.strides();
  if (tensor.numel() == 0 || sizes.empty()) {
    newStrides = newSizes == sizes ? DimVector(strides) : contiguousStrides(newSizes);
    return true;
  }

  // From the inside out, gather each run of old dimensions that has one even step. The new
  // dimensions must divide that run exactly.
  size_t from = sizes.size(), to = newSizes.size();
  while (from > 0) {
    const int64_t step = strides[--from];
    int64_t run = sizes[from];
    while (from > 0 && (sizes[from - 1] == 1 || strides[from - 1] == checkedMultiply(run, step)))
      run *= sizes[--from];

    int64_t covered = 1;
    while (to > 0 && (covered < run || newSizes[to - 1] == 1)) {
      newStrides[--to] = checkedMultiply(covered, step);
      covered *= newSizes[to];
    }
    if (covered != run)
      return false;
  }
  return true;
}

} // namespace

Tensor Tensor::alias() const { return makeView(*this, sizes(), strides(), storage_offset()); }

Tensor Tensor::detach() const {
  Tensor view = alias();
  view.impl().set_requires_grad(false);
  return view;
}

Tensor Tensor::view(IntArrayRef requested) const {
  const DimVector newSizes = inferSizes(requested, numel());
  DimVector newStrides(newSizes.size());
  TENSORLIFT_CHECK(findViewStrides(*this, newSizes, newStrides), "cannot view sizes ", sizes(),
                   " with strides ", strides(), " as ", newSizes, "; use reshape, which may copy");
  return makeView(*this, newSizes, newStrides, storage_offset());
}

Tensor Tensor::reshape(IntArrayRef requested) const {
  const DimVector newSizes = inferSizes(requested, numel());
  DimVector newStrides(newSizes.size());
  if (findViewStrides(*this, newSizes, newStrides))
    return makeView(*this, newSizes, newStrides, storage_offset());
  return clone(MemoryFormat::Contiguous).view(newSizes);
}

Tensor Tensor::flatten(int64_t start_dim, int64_t end_dim) const {
  const int64_t first = maybe_wrap_dim(start_dim, dim()), last = maybe_wrap_dim(end_dim, dim());
  TENSORLIFT_CHECK_VALUE(first <= last, "cannot flatten from dimension ", start_dim, " back to ",
                         end_dim);
  if (dim() == 0)
    return reshape({1});
  if (first == last)
    return *this;
  DimVector flat(sizes().slice(0, first));
  flat.push_back(checkedNumel(sizes().slice(first, last - first + 1)));
  for (const int64_t size : sizes().slice(last + 1))
    flat.push_back(size);
  return reshape(flat);
}

Tensor Tensor::viewAsType(ScalarType type) const {
  const int64_t from = element_size();
  const auto to = static_cast<int64_t>(elementSize(type));
  Geometry view(*this);
  int64_t offset = storage_offset();
  if (from != to) {
    bool exact = dim() > 0 && view.strides.back() == 1;
    const auto rescale = [&](int64_t &count) {
      const int64_t bytes = checkedMultiply(count, from);
      exact &= bytes % to == 0;
      count = bytes / to;
    };
    rescale(offset);
    for (int64_t d = 0; d < dim(); ++d)
      rescale(d + 1 < dim() ? view.strides[d] : view.sizes[d]);
    TENSORLIFT_CHECK(exact, "cannot view ", scalar_type(), " as ", type, " with sizes ", sizes(),
                     ", strides ", strides(), " and storage offset ", storage_offset(),
                     ": the last stride must be 1, and rows must hold whole elements");
  }
  return Tensor(make_intrusive<TensorImpl>(storage(), type, view.sizes, view.strides, offset));
}

Tensor Tensor::select(int64_t givenDim, int64_t index) const {
  const int64_t d = maybe_wrap_dim(givenDim, dim(), false);
  const int64_t length = sizes()[d];
  TENSORLIFT_CHECK_INDEX(index >= -length && index < length, "index ", index,
                         " is out of range for dimension ", d, " of sizes ", sizes());
  const Geometry view = withoutDims(*this, [d](int64_t other) { return other == d; });
  return makeView(*this, view.sizes, view.strides,
                  offsetOf(*this, d, index < 0 ? index + length : index));
}

Tensor Tensor::slice(int64_t givenDim, std::optional<int64_t> start, std::optional<int64_t> end,
                     int64_t step) const {
  const int64_t d = maybe_wrap_dim(givenDim, dim(), false);
  TENSORLIFT_CHECK_VALUE(step > 0, "the step of a slice must be positive, but is ", step);
  const int64_t length = sizes()[d];
  const auto clampIndex = [&](int64_t index, int64_t low) {
    return std::clamp(index < 0 ? index + length : index, low, length);
  };
  const int64_t first = clampIndex(start.value_or(0), 0);
  const int64_t span = clampIndex(end.value_or(length), first) - first;

  Geometry view(*this);
  view.sizes[d] = span == 0 ? 0 : (span - 1) / step + 1;
  view.strides[d] = checkedMultiply(view.strides[d], step);
  return makeView(*this, view.sizes, view.strides, offsetOf(*this, d, first));
}

Tensor Tensor::narrow(int64_t givenDim, int64_t start, int64_t length) const {
  const int64_t available = size(givenDim);
  const int64_t first = start < 0 ? start + available : start;
  TENSORLIFT_CHECK_INDEX(first >= 0 && length >= 0 && first <= available - length, "start ", start,
                         " and length ", length, " are out of range for dimension ", givenDim,
                         " of sizes ", sizes());
  return slice(givenDim, first, first + length);
}

Tensor Tensor::transpose(int64_t dim0, int64_t dim1) const {
  const int64_t a = maybe_wrap_dim(dim0, dim()), b = maybe_wrap_dim(dim1, dim());
  Geometry view(*this);
  if (a != b) {
    std::swap(view.sizes[a], view.sizes[b]);
    std::swap(view.strides[a], view.strides[b]);
  }
  return makeView(*this, view);
}

Tensor Tensor::t() const {
  TENSORLIFT_CHECK(dim() <= 2, "t() needs at most 2 dimensions, but the sizes are ", sizes());
  return transpose(0, -1);
}

Tensor Tensor::permute(IntArrayRef dims) const {
  TENSORLIFT_CHECK_VALUE(dims.size() == sizes().size(), "permutation ", dims,
                         " does not name each dimension of sizes ", sizes());
  Geometry view;
  for (const int64_t d : wrapDistinct(dims, dim()))
    view.append(sizes()[d], strides()[d]);
  return makeView(*this, view);
}

Tensor Tensor::squeeze() const {
  return makeView(*this, withoutDims(*this, [&](int64_t d) { return sizes()[d] == 1; }));
}

Tensor Tensor::squeeze(int64_t givenDim) const { return squeeze(IntArrayRef(givenDim)); }

Tensor Tensor::squeeze(IntArrayRef dims) const {
  const DimVector chosen = wrapDistinct(dims, dim());
  const auto drop = [&](int64_t d) {
    return sizes()[d] == 1 && std::count(chosen.begin(), chosen.end(), d) > 0;
  };
  return makeView(*this, withoutDims(*this, drop));
}

Tensor Tensor::unsqueeze(int64_t givenDim) const {
  TENSORLIFT_CHECK_INDEX(givenDim >= -dim() - 1 && givenDim <= dim(), "cannot insert dimension ",
                         givenDim, " into sizes ", sizes());
  const int64_t at = maybe_wrap_dim(givenDim, dim() + 1);
  Geometry view;
  for (int64_t d = 0; d < dim(); ++d) {
    if (d == at)
      view.append(1, checkedMultiply(sizes()[d], strides()[d]));
    view.append(sizes()[d], strides()[d]);
  }
  if (at == dim())
    view.append(1, 1);
  return makeView(*this, view);
}

Tensor Tensor::expand(IntArrayRef requested, bool /*implicit*/) const {
  const int64_t added = static_cast<int64_t>(requested.size()) - dim();
  TENSORLIFT_CHECK_VALUE(added >= 0, "cannot expand sizes ", sizes(), " to ", requested,
                         ", which has fewer dimensions");
  DimVector newSizes(requested), newStrides(requested.size());
  for (int64_t d = added + dim(); d-- > 0;) {
    const bool isNew = d < added;
    const int64_t old = isNew ? 1 : sizes()[d - added];
    if (newSizes[d] == -1 && !isNew)
      newSizes[d] = old;
    TENSORLIFT_CHECK_VALUE(newSizes[d] == old || (old == 1 && newSizes[d] >= 0),
                           "cannot expand sizes ", sizes(), " to ", requested, ": dimension ", d,
                           " would go from ", old, " to ", newSizes[d]);
    if (newSizes[d] == old && dim() > 0)
      newStrides[d] =
          isNew ? checkedMultiply(newSizes[d + 1], newStrides[d + 1]) : strides()[d - added];
  }
  return makeView(*this, newSizes, newStrides, storage_offset());
}

Tensor Tensor::as_strided(IntArrayRef newSizes, IntArrayRef newStrides,
                          std::optional<int64_t> storage_offset) const {
  const int64_t offset = storage_offset.value_or(this->storage_offset());
  checkStridesAscend(newStrides);
  checkInBounds(newSizes, newStrides, offset, element_size(), storage().nbytes());
  return makeView(*this, newSizes, newStrides, offset);
}

} // namespace tensorlift
