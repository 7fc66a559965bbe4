// The checks of a function's arguments.
#include <ATen/TensorUtils.h>

#include <algorithm>

namespace at {
inline namespace stable_abi {
namespace {

#define TENSORLIFT_CHECK_ARGUMENT(condition, ...)                                                  \
  TENSORLIFT_CHECK(condition, __VA_ARGS__, " (while checking arguments for ", from, ")")

template <class Property>
void checkSame(CheckedFrom from, const TensorArg &a, const TensorArg &b, const char *name,
               Property property) {
  TENSORLIFT_CHECK_ARGUMENT((*a.*property)() == (*b.*property)(), "Expected tensor for ", a,
                            " to have the same ", name, " as tensor for ", b, "; but ",
                            (*a.*property)(), " does not equal ", (*b.*property)());
}

void checkAllSame(CheckedFrom from, ArrayRef<TensorArg> tensors, decltype(checkSameDim) check) {
  const TensorArg *first = nullptr;
  for (const TensorArg &t : tensors) {
    if (!t->defined())
      continue;
    if (first)
      check(from, *first, t);
    else
      first = &t;
  }
}

template <class T, class Property>
void checkAllHave(CheckedFrom from, TensorList tensors, T expected, Property property) {
  for (const Tensor &t : tensors)
    TENSORLIFT_CHECK_ARGUMENT(!t.defined() || property(t) == expected, "Expected tensor to have ",
                              expected, ", but got tensor with ", property(t));
}

} // namespace

std::ostream &operator<<(std::ostream &out, const TensorArg &argument) {
  if (argument.pos != 0)
    out << "argument #" << argument.pos << ' ';
  return out << '\'' << argument.name << '\'';
}

void checkDefined(CheckedFrom from, const TensorArg &t) {
  TENSORLIFT_CHECK_ARGUMENT(t->defined(), "Expected tensor for ", t,
                            " to be non-null, but it was undefined");
}

void checkContiguous(CheckedFrom from, const TensorArg &t) {
  TENSORLIFT_CHECK_ARGUMENT(t->is_contiguous(),
                            "Expected contiguous tensor, but got non-contiguous tensor for ", t);
}

void checkDim(CheckedFrom from, const TensorArg &t, int64_t dim) {
  TENSORLIFT_CHECK_ARGUMENT(t->dim() == dim, "Expected ", dim, "-dimensional tensor, but got ",
                            t->dim(), "-dimensional tensor for ", t);
}

void checkDim(CheckedFrom from, const Tensor &tensor, const char *name, int pos, int64_t dim) {
  checkDim(from, {tensor, name, pos}, dim);
}

void checkDimRange(CheckedFrom from, const TensorArg &t, int64_t begin, int64_t end) {
  TENSORLIFT_CHECK_ARGUMENT(t->dim() >= begin && t->dim() < end, "Expected ", begin, " to ",
                            end - 1, " dimensions, but got ", t->dim(), "-dimensional tensor for ",
                            t);
}

void checkSize(CheckedFrom from, const TensorArg &t, IntArrayRef sizes) {
  TENSORLIFT_CHECK_ARGUMENT(t->sizes() == sizes, "Expected tensor of size ", sizes,
                            ", but got tensor of size ", t->sizes(), " for ", t);
}

void checkSize(CheckedFrom from, const TensorArg &t, int64_t dim, int64_t size) {
  TENSORLIFT_CHECK_ARGUMENT(t->size(dim) == size, "Expected tensor to have size ", size,
                            " at dimension ", dim, ", but got size ", t->size(dim), " for ", t);
}

void checkNumel(CheckedFrom from, const TensorArg &t, int64_t numel) {
  TENSORLIFT_CHECK_ARGUMENT(t->numel() == numel, "Expected tensor for ", t, " to have ", numel,
                            " elements; but it actually has ", t->numel(), " elements");
}

void checkScalarType(CheckedFrom from, const TensorArg &t, ScalarType type) {
  TENSORLIFT_CHECK_ARGUMENT(t->scalar_type() == type, "Expected tensor for ", t,
                            " to have scalar type ", type, "; but got ", t->toString(), " instead");
}

void checkScalarTypes(CheckedFrom from, const TensorArg &t, ArrayRef<ScalarType> types) {
  TENSORLIFT_CHECK_ARGUMENT(std::ranges::count(types, t->scalar_type()) > 0, "Expected tensor for ",
                            t, " to have one of the scalar types ", types, "; but got ",
                            t->toString(), " instead");
}

void checkSameDim(CheckedFrom from, const TensorArg &a, const TensorArg &b) {
  checkSame(from, a, b, "dimension", &Tensor::dim);
}
void checkSameSize(CheckedFrom from, const TensorArg &a, const TensorArg &b) {
  checkSame(from, a, b, "size", &Tensor::sizes);
}
void checkSameNumel(CheckedFrom from, const TensorArg &a, const TensorArg &b) {
  checkSame(from, a, b, "number of elements", &Tensor::numel);
}

void checkSameType(CheckedFrom from, const TensorArg &a, const TensorArg &b) {
  // The names say the same, but are slow to make.
  if (!a->options().type_equal(b->options()) || a->layout() != b->layout())
    checkSame(from, a, b, "type", &Tensor::toString);
}

void checkSameGPU(CheckedFrom from, const TensorArg &a, const TensorArg &b) {
  for (const TensorArg *t : {&a, &b})
    TENSORLIFT_CHECK_ARGUMENT(!t->tensor.is_cpu(), "Tensor for ", *t,
                              " is on CPU, but expected it to be on GPU");
  checkSame(from, a, b, "device", &Tensor::device);
}

void checkAllDefined(CheckedFrom from, ArrayRef<TensorArg> tensors) {
  for (const TensorArg &t : tensors)
    checkDefined(from, t);
}

void checkAllContiguous(CheckedFrom from, ArrayRef<TensorArg> tensors) {
  for (const TensorArg &t : tensors)
    if (t->defined())
      checkContiguous(from, t);
}

void checkAllSameSize(CheckedFrom from, ArrayRef<TensorArg> tensors) {
  checkAllSame(from, tensors, checkSameSize);
}
void checkAllSameNumel(CheckedFrom from, ArrayRef<TensorArg> tensors) {
  checkAllSame(from, tensors, checkSameNumel);
}
void checkAllSameType(CheckedFrom from, ArrayRef<TensorArg> tensors) {
  checkAllSame(from, tensors, checkSameType);
}
void checkAllSameGPU(CheckedFrom from, ArrayRef<TensorArg> tensors) {
  checkAllSame(from, tensors, checkSameGPU);
}

void checkDeviceType(CheckedFrom from, TensorList tensors, DeviceType type) {
  checkAllHave(from, tensors, type, [](const Tensor &t) { return t.device().type(); });
}

void checkBackend(CheckedFrom from, TensorList tensors, Backend backend) {
  checkAllHave(from, tensors, backend, [](const Tensor &t) { return t.options().backend(); });
}

void checkLayout(CheckedFrom from, TensorList tensors, Layout layout) {
  checkAllHave(from, tensors, layout, [](const Tensor &t) { return t.layout(); });
}

void check_dim_size(const Tensor &tensor, int64_t rank, int64_t dim, int64_t size) {
  TORCH_CHECK(tensor.dim() == rank && tensor.size(dim) == size, "Expected a tensor of ", rank,
              " dimensions whose size at dimension ", dim, " is ", size, ", but got sizes ",
              tensor.sizes())
}

} // namespace stable_abi
} // namespace at
