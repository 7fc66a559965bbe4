// Subscripts, with Python's meaning: views for integers and slices, then one gather for tensors.
#include <ATen/Functions.h>

namespace at {
namespace {

using indexing::TensorIndex;

bool isMask(const Tensor &index) {
  return index.scalar_type() == kBool || index.scalar_type() == kByte;
}

/// How many dimensions of the tensor the indices name.
int64_t countDimensions(ArrayRef<TensorIndex> indices) {
  int64_t count = 0;
  for (const TensorIndex &index : indices) {
    if (index.is_tensor())
      count += isMask(index.tensor()) ? index.tensor().dim() : 1;
    else
      count += index.is_integer() || index.is_slice();
  }
  return count;
}

/// A view, and the tensors that are still to be applied to it.
class Selection {
public:
  Selection(const Tensor &self, ArrayRef<TensorIndex> indices) : view(self) {
    const int64_t unnamed = self.dim() - countDimensions(indices);
    TORCH_CHECK_INDEX(unnamed >= 0, "too many indices for tensor of dimension ", self.dim())
    for (const TensorIndex &index : indices) {
      if (index.is_ellipsis())
        skip(unnamed);
      else
        apply(index);
    }
  }

  Tensor view;
  bool isNewView = false;
  /// One entry for each dimension up to the last that has a tensor. A mask stands for all of its
  /// own.
  List<optional<Tensor>> tensors;

private:
  void apply(const TensorIndex &index) {
    if (index.is_integer()) {
      select(index.integer());
    } else if (index.is_slice()) {
      const indexing::Slice &slice = index.slice();
      TORCH_CHECK_VALUE(slice.step() > 0, "step must be greater than zero")
      setView(view.slice(dim_, slice.start(), slice.stop(), slice.step()));
      skip(1);
    } else if (index.is_none()) {
      setView(view.unsqueeze(dim_));
      skip(1);
    } else if (index.is_boolean()) {
      keepIf(index.boolean());
    } else if (const Tensor &tensor = index.tensor();
               tensor.dim() > 0 || !isIntegralType(tensor.scalar_type(), true)) {
      gather(tensor);
    } else if (isMask(tensor)) {
      keepIf(tensor.item<bool>());
    } else {
      select(tensor.item<int64_t>());
    }
  }

  void setView(Tensor narrower) {
    view = std::move(narrower);
    isNewView = true;
  }

  void select(int64_t index) { setView(view.select(dim_, index)); }

  void skip(int64_t count) {
    dim_ += count;
    skipped_ += count;
  }

  /// A boolean adds a dimension of one element or of none.
  void keepIf(bool condition) {
    setView(view.unsqueeze(dim_));
    gather(zeros({condition}, view.options().dtype(kLong)));
  }

  void gather(const Tensor &index) {
    tensors.resize(tensors.size() + std::exchange(skipped_, 0));
    tensors.push_back(index);
    dim_ += isMask(index) ? index.dim() : 1;
  }

  int64_t dim_ = 0, skipped_ = 0;
};

/// As in NumPy, a value may have more dimensions than its place, if they are leading and of size 1.
Tensor withoutLeadingOnes(const Tensor &value) {
  IntArrayRef sizes = value.sizes();
  while (!sizes.empty() && sizes.front() == 1)
    sizes = sizes.slice(1);
  return sizes == value.sizes() ? value : value.view(sizes);
}

} // namespace

Tensor Tensor::operator[](const Scalar &index) const {
  TORCH_CHECK_INDEX(index.isIntegral(false), "Can only index tensors with integral scalars")
  return select(0, index.toLong());
}

Tensor Tensor::operator[](const Tensor &index) const {
  TORCH_CHECK_INDEX(index.defined() && index.dim() == 0,
                    "Can only index with tensors that are scalars (zero-dim)")
  return (*this)[index.item()];
}

Tensor Tensor::index(ArrayRef<TensorIndex> indices) const {
  TORCH_CHECK(!indices.empty(), "Tensor::index needs at least one index")
  const Selection selection(*this, indices);
  if (!selection.tensors.empty())
    return selection.view.index(selection.tensors);
  return selection.isNewView ? selection.view : alias();
}

Tensor &Tensor::index_put_(ArrayRef<TensorIndex> indices, const Tensor &value) {
  TORCH_CHECK(!indices.empty(), "Tensor::index_put_ needs at least one index")
  if (indices.size() == 1 && indices[0].is_boolean() && !indices[0].boolean())
    return *this;
  const Selection selection(*this, indices);
  const Tensor &view = selection.view;
  if (!selection.tensors.empty())
    view.index_put_(selection.tensors, withoutLeadingOnes(value));
  else if (view.sizes() == value.sizes())
    view.copy_(value);
  else if (value.dim() == 0 && value.is_cpu())
    view.fill_(value);
  else
    view.copy_(withoutLeadingOnes(value).expand(view.sizes()));
  return *this;
}

Tensor &Tensor::index_put_(ArrayRef<TensorIndex> indices, const Scalar &value) {
  return index_put_(indices, full({}, value, is_cuda() ? options().device(kCPU) : options()));
}

Tensor Tensor::index(std::initializer_list<TensorIndex> indices) const {
  return index(ArrayRef<TensorIndex>(indices));
}

Tensor &Tensor::index_put_(std::initializer_list<TensorIndex> indices, const Tensor &value) {
  return index_put_(ArrayRef<TensorIndex>(indices), value);
}

Tensor &Tensor::index_put_(std::initializer_list<TensorIndex> indices, const Scalar &value) {
  return index_put_(ArrayRef<TensorIndex>(indices), value);
}

} // namespace at
