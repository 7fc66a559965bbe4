#pragma once

#include <ATen/Config.h>
#include <ATen/core/DeprecatedTypeProperties.h>
#include <ATen/core/Generator.h>
#include <ATen/core/List.h>
#include <ATen/core/TensorAccessor.h>
#include <c10/core/GradMode.h>
#include <c10/core/Stream.h>
#include <c10/core/SymInt.h>
#include <c10/util/MaybeOwned.h>
#include <c10/util/OptionalArrayRef.h>
#include <c10/util/SmallVector.h>
#include <tensorlift/stable/Codes.h>
#include <tensorlift/stable/standard_headers.h>
#include <tensorlift/stable/unavailable.h>

#include <array>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace c10 {
using std::string_view;
using SymDimVector = SmallVector<SymInt, kDimVectorStaticSize>;
} // namespace c10

namespace at {

namespace Reduction {
enum Reduction { None, Mean, Sum, END };
} // namespace Reduction

namespace indexing {
inline namespace stable_abi {
class TensorIndex;
} // namespace stable_abi
} // namespace indexing

using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;
using ITensorListRef = TensorList;

/// One reference to a tensor of PyTorch's. Copying it copies no elements, and `const` protects the
/// reference, not the elements.
///
/// Nothing about the tensor is remembered here, since whoever shares it may resize it.
class Tensor : public ::tensorlift::AccessorMethods<Tensor> {
public:
  Tensor() noexcept : handle_(nullptr) {}
  Tensor(const Tensor &other) : handle_(other.defined() ? other.newHandle() : nullptr) {}
  Tensor(Tensor &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Tensor &operator=(const Tensor &other) & { return *this = Tensor(other); }
  Tensor &operator=(Tensor &&other) & noexcept {
    Tensor taken(std::move(other));
    std::swap(handle_, taken.handle_);
    return *this;
  }
  ~Tensor() {
    if (handle_)
      aoti_torch_delete_tensor_object(handle_);
  }

  /// Assigning to a temporary, as in `t[0] = row` or `t[0] = 1`, writes the elements.
  TENSORLIFT_CALLS("copy_") Tensor &operator=(const Tensor &source) && { return copy_(source); }
  // NOLINTNEXTLINE(performance-noexcept-move-constructor): it copies, which can fail.
  TENSORLIFT_CALLS("copy_") Tensor &operator=(Tensor &&source) && { return copy_(source); }
  TENSORLIFT_CALLS("fill_.Scalar") Tensor &operator=(const Scalar &value) && {
    return fill_(value);
  }

  // The handle.

  /// Takes ownership of `handle`.
  static Tensor adopt(AtenTensorHandle handle);
  /// The same, for a handle that is known to refer to a defined tensor.
  static Tensor adoptDefined(AtenTensorHandle handle) {
    Tensor tensor;
    tensor.handle_ = handle;
    return tensor;
  }
  /// Lends a handle, which even an undefined tensor has.
  AtenTensorHandle handle() const { return handle_ ? handle_ : undefinedHandle(); }
  /// Makes a handle that the caller owns.
  AtenTensorHandle newHandle() const { return read(aoti_torch_new_tensor_handle); }

  bool defined() const { return handle_ != nullptr; }
  void reset() { *this = Tensor(); }
  TENSORLIFT_CALLS_PYTHON bool is_same(const Tensor &other) const;
  TENSORLIFT_CALLS_PYTHON bool is_alias_of(const Tensor &other) const;
  /// `"CPUFloatType"`, or `"UndefinedType"`.
  std::string toString() const;
  /// Writes the type and the sizes to standard error.
  void print() const;

  // Shape. The lists are valid until the tensor is resized or destroyed.

  int64_t dim() const { return read(aoti_torch_get_dim); }
  int64_t ndimension() const { return dim(); }
  int64_t numel() const { return read(aoti_torch_get_numel); }
  IntArrayRef sizes() const { return {read(aoti_torch_get_sizes), static_cast<size_t>(dim())}; }
  IntArrayRef strides() const { return {read(aoti_torch_get_strides), static_cast<size_t>(dim())}; }
  int64_t size(int64_t dim) const { return read(aoti_torch_get_size, dim); }
  int64_t stride(int64_t dim) const { return read(aoti_torch_get_stride, dim); }
  int64_t storage_offset() const { return read(aoti_torch_get_storage_offset); }
  SymInt sym_size(int64_t dim) const { return size(dim); }
  SymInt sym_stride(int64_t dim) const { return stride(dim); }
  SymInt sym_nbytes() const { return static_cast<int64_t>(nbytes()); }
  SymInt sym_numel() const { return numel(); }
  SymInt sym_storage_offset() const { return storage_offset(); }
  SymIntArrayRef sym_sizes() const { return fromIntArrayRefSlow(sizes()); }
  SymIntArrayRef sym_strides() const { return fromIntArrayRefSlow(strides()); }

  bool is_contiguous() const { return read(aoti_torch_is_contiguous); }
  bool is_contiguous(MemoryFormat format) const;
  bool is_non_overlapping_and_dense() const;
  MemoryFormat suggest_memory_format(bool exact_match = false) const;
  TENSORLIFT_CALLS("contiguous")
  Tensor contiguous(MemoryFormat format = MemoryFormat::Contiguous) const;

  MaybeOwned<Tensor> expect_contiguous(MemoryFormat format = MemoryFormat::Contiguous) const {
    return MaybeOwned<Tensor>::owned(contiguous(format));
  }

  // Type and place.

  ScalarType scalar_type() const {
    return defined() ? decode<ScalarType>(aoti_torch_get_dtype) : ScalarType::Undefined;
  }
  caffe2::TypeMeta dtype() const { return scalarTypeToTypeMeta(scalar_type()); }
  size_t itemsize() const { return elementSize(scalar_type()); }
  int64_t element_size() const { return static_cast<int64_t>(itemsize()); }
  size_t nbytes() const { return static_cast<size_t>(numel()) * itemsize(); }
  bool is_floating_point() const { return isFloatingType(scalar_type()); }
  bool is_complex() const { return isComplexType(scalar_type()); }
  bool is_signed() const { return isSignedType(scalar_type()); }
  bool is_quantized() const;

  Device device() const {
    const auto type = decode<DeviceType>(aoti_torch_get_device_type);
    return type == kCPU ? Device(kCPU) : Device(type, get_device());
  }
  DeviceIndex get_device() const {
    return static_cast<DeviceIndex>(read(aoti_torch_get_device_index));
  }
  bool is_cpu() const { return isOn(kCPU); }
  bool is_cuda() const { return isOn(kCUDA); }
  bool is_hip() const { return isOn(kHIP); }
  bool is_xpu() const { return isOn(kXPU); }
  bool is_mps() const { return isOn(kMPS); }
  bool is_meta() const { return isOn(kMeta); }
  bool is_privateuseone() const { return isOn(DeviceType::PrivateUse1); }

  Layout layout() const { return decode<Layout>(aoti_torch_get_layout); }
  bool is_sparse() const { return layout() == kSparse; }
  bool is_sparse_csr() const { return layout() == kSparseCsr; }
  bool is_mkldnn() const { return layout() == kMkldnn; }
  TENSORLIFT_CALLS_PYTHON bool is_nested() const;
  bool has_storage() const { return defined() && layout() == kStrided; }
  Storage storage() const { return Storage(*this); }
  TENSORLIFT_CALLS_PYTHON const Tensor &set_(const Storage &source, int64_t offset,
                                             IntArrayRef sizes, IntArrayRef strides = {}) const;
  /// Keeps the memory from being used again before the work queued on `stream` is done.
  TENSORLIFT_CALLS_PYTHON void record_stream(const Stream &stream) const;
  TensorOptions options() const;

  TENSORLIFT_CALLS("to.dtype") Tensor toType(ScalarType type) const { return to(type); }
  TENSORLIFT_CALLS("to.dtype")
  Tensor to(caffe2::TypeMeta type, bool non_blocking = false, bool copy = false) const {
    return to(type.toScalarType(), non_blocking, copy);
  }
  TENSORLIFT_CALLS("to.device")
  Tensor to(Device device, caffe2::TypeMeta type, bool non_blocking = false,
            bool copy = false) const {
    return to(device, type.toScalarType(), non_blocking, copy);
  }
  TENSORLIFT_CALLS("to.dtype_layout") Tensor toBackend(Backend backend) const {
    return to(options().merge_in(backend));
  }
  TENSORLIFT_CALLS("to.dtype_layout") Tensor cpu() const { return to(options().device(kCPU)); }
  TENSORLIFT_CALLS("to.dtype_layout") Tensor cuda() const { return to(options().device(kCUDA)); }
  TENSORLIFT_CALLS("to.dtype_layout") Tensor meta() const { return to(options().device(kMeta)); }

  // Elements. The typed pointers check the dtype.

  void *data_ptr() const { return mutable_data_ptr(); }
  void *mutable_data_ptr() const { return read(torch_get_mutable_data_ptr); }
  const void *const_data_ptr() const { return read(torch_get_const_data_ptr); }

  template <class T>
  T *data_ptr() const {
    if constexpr (std::is_const_v<T>)
      return const_data_ptr<T>();
    else
      return mutable_data_ptr<T>();
  }
  template <class T>
  T *mutable_data_ptr() const {
    checkElementsAre(CppTypeToScalarType<T>::value);
    return static_cast<T *>(checkAllocated(mutable_data_ptr()));
  }
  template <class T>
  const T *const_data_ptr() const {
    checkElementsAre(CppTypeToScalarType<std::remove_const_t<T>>::value);
    return static_cast<const T *>(checkAllocated(const_data_ptr()));
  }

  /// The only element. `item<T>` converts it, and throws if it does not fit.
  Scalar item() const;
  template <class T>
  T item() const {
    return item().to<T>();
  }

  // Indexing. See <ATen/TensorIndexing.h>.

  TENSORLIFT_CALLS("select.int") Tensor operator[](int64_t index) const { return select(0, index); }
  TENSORLIFT_CALLS("select.int") Tensor operator[](SymInt index) const { return select(0, index); }
  TENSORLIFT_CALLS("select.int") Tensor operator[](const Scalar &index) const;
  TENSORLIFT_CALLS("select.int") Tensor operator[](const Tensor &index) const;
  Tensor index(ArrayRef<indexing::TensorIndex> indices) const;
  Tensor index(std::initializer_list<indexing::TensorIndex> indices) const;
  Tensor &index_put_(ArrayRef<indexing::TensorIndex> indices, const Tensor &value);
  Tensor &index_put_(ArrayRef<indexing::TensorIndex> indices, const Scalar &value);
  Tensor &index_put_(std::initializer_list<indexing::TensorIndex> indices, const Tensor &value);
  Tensor &index_put_(std::initializer_list<indexing::TensorIndex> indices, const Scalar &value);

  // Autograd.

  TENSORLIFT_CALLS_PYTHON bool requires_grad() const;
  const Tensor &set_requires_grad(bool required) const {
    ::tensorlift::stable::check(torch_set_requires_grad(handle(), required));
    return *this;
  }
  /// `const`, so that `auto &` binds to it as it does to ATen's reference.
  TENSORLIFT_CALLS_PYTHON const Tensor grad() const;
  TENSORLIFT_CALLS_PYTHON bool is_view() const;
  TENSORLIFT_CALLS_PYTHON Tensor _base() const;
  TENSORLIFT_CALLS_PYTHON void backward(const Tensor &gradient = {},
                                        optional<bool> retain_graph = nullopt,
                                        bool create_graph = false,
                                        optional<TensorList> inputs = nullopt) const;

  TENSORLIFT_CALLS("data") Tensor variable_data() const { return data(); }
  TENSORLIFT_CALLS("detach") Tensor tensor_data() const { return detach(); }

  // What the stable ABI hides.

#define TENSORLIFT_HIDDEN(name, ...)                                                               \
  template <class... Args>                                                                         \
  TENSORLIFT_NOT_STABLE(__VA_ARGS__)                                                               \
  void name(Args &&...) const;
  TENSORLIFT_HIDDEN(grad_fn, "autograd graph", "read grad_fn in Python", "autograd-graph")
  TENSORLIFT_HIDDEN(mutable_grad, "way to set a gradient", "set it in Python", "autograd-graph")
  TENSORLIFT_HIDDEN(register_hook, "autograd hooks", "add the hook in Python", "autograd-graph")
  TENSORLIFT_HIDDEN(unsafeGetTensorImpl, "TensorImpl", "use the tensor's methods", "unsupported")
  TENSORLIFT_HIDDEN(getIntrusivePtr, "TensorImpl", "use the tensor's methods", "unsupported")
  TENSORLIFT_HIDDEN(key_set, "sets of dispatch keys", "ask for the device or the layout",
                    "dispatch-keys")
  TENSORLIFT_HIDDEN(use_count, "reference counts", "keep track of owners yourself", "unsupported")
#undef TENSORLIFT_HIDDEN

  // Arithmetic. The rest is in <ATen/TensorOperators.h>.

  TENSORLIFT_CALLS("neg") Tensor operator-() const { return neg(); }
  TENSORLIFT_CALLS("bitwise_not") Tensor operator~() const { return bitwise_not(); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_ASSIGNMENT(op, method)                                                          \
  TENSORLIFT_CALLS(#method ".Tensor") Tensor &operator op(const Tensor &other) {                   \
    return method(other);                                                                          \
  }                                                                                                \
  TENSORLIFT_CALLS(#method ".Scalar") Tensor &operator op(const Scalar &other) {                   \
    return method(other);                                                                          \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  TENSORLIFT_ASSIGNMENT(+=, add_)
  TENSORLIFT_ASSIGNMENT(-=, sub_)
  TENSORLIFT_ASSIGNMENT(*=, mul_)
  TENSORLIFT_ASSIGNMENT(/=, div_)
  TENSORLIFT_ASSIGNMENT(&=, bitwise_and_)
  TENSORLIFT_ASSIGNMENT(|=, bitwise_or_)
  TENSORLIFT_ASSIGNMENT(^=, bitwise_xor_)
#undef TENSORLIFT_ASSIGNMENT

  // Without these, `std(0)` would take its dimension for `unbiased`.
  TENSORLIFT_CALLS("std.dim") Tensor std(int dim) const { return std(IntArrayRef{dim}); }
  TENSORLIFT_CALLS("var.dim") Tensor var(int dim) const { return var(IntArrayRef{dim}); }

#include <tensorlift/aten/deprecated_methods.inc>
#include <tensorlift/stable/methods.inc>

private:
  static AtenTensorHandle undefinedHandle();

  template <class T>
  T read(AOTITorchError (*getter)(AtenTensorHandle, T *)) const {
    T value;
    ::tensorlift::stable::check(getter(handle(), &value));
    return value;
  }

  int64_t read(AOTITorchError (*getter)(AtenTensorHandle, int64_t, int64_t *), int64_t dim) const {
    int64_t value;
    if (C10_UNLIKELY(getter(handle(), dim, &value) != 0))
      throwForDimension(dim);
    return value;
  }

  template <class Enum>
  Enum decode(AOTITorchError (*getter)(AtenTensorHandle, int32_t *)) const {
    return ::tensorlift::stable::fromShim<Enum>(read(getter));
  }

  bool isOn(DeviceType type) const {
    return defined() && read(aoti_torch_get_device_type) == ::tensorlift::stable::findCode(type);
  }

  void checkElementsAre(ScalarType type) const {
    if (C10_UNLIKELY(read(aoti_torch_get_dtype) != ::tensorlift::stable::findCode(type)))
      throwForElementType(type);
  }

  template <class Pointer>
  Pointer checkAllocated(Pointer elements) const {
    if (C10_UNLIKELY(!elements))
      checkIsEmpty();
    return elements;
  }

  TENSORLIFT_COLD void checkIsEmpty() const;
  [[noreturn]] TENSORLIFT_COLD void throwForDimension(int64_t dim) const;
  [[noreturn]] TENSORLIFT_COLD void throwForElementType(ScalarType expected) const;

  /// Null exactly if the tensor is undefined.
  AtenTensorHandle handle_;
};

inline namespace stable_abi {

/// The device of a tensor that may be undefined, for a guard.
inline optional<Device> device_of(const Tensor &tensor) {
  return tensor.defined() ? optional<Device>(tensor.device()) : nullopt;
}
template <class T>
optional<Device> device_of(const optional<T> &tensor) {
  return tensor ? device_of(*tensor) : nullopt;
}
inline optional<Device> device_of(TensorList tensors) {
  return tensors.empty() ? nullopt : device_of(tensors.front());
}

inline MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &tensor) {
  return MaybeOwned<Tensor>::owned(tensor.value_or(Tensor()));
}

/// Prints the tensor as Python does.
TENSORLIFT_CALLS_PYTHON std::ostream &operator<<(std::ostream &out, const Tensor &tensor);

inline Tensor DeprecatedTypeProperties::copy(const Tensor &source, bool non_blocking) const {
  return source.to(options(), non_blocking, /*copy=*/true);
}

} // namespace stable_abi
} // namespace at

#include <ATen/TensorIndexing.h>
#include <ATen/TensorOperators.h>
