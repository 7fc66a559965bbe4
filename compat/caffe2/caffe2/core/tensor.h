// `caffe2::Tensor`, which PyTorch no longer ships, on top of `at::Tensor`.
#pragma once

#include <ATen/ATen.h>
#include <c10/util/Logging.h>

#ifndef TENSORLIFT_NO_LEGACY
#include <tensorlift/legacy/deprecation.h>
#endif

#include <climits>
#include <functional>
#include <memory>
#include <vector>

namespace caffe2 {

using std::vector;

constexpr at::DeviceType CPU = at::DeviceType::CPU;
constexpr at::DeviceType CUDA = at::DeviceType::CUDA;

#ifndef TENSORLIFT_NO_LEGACY
using TIndex TENSORLIFT_OLD_NAME("use int64_t [caffe2/tindex]") = int64_t;
#endif

/// A contiguous tensor that has a shape first, and gets its type and memory at the first
/// `mutable_data<T>()`. It is a handle: a copy is the same tensor.
class Tensor {
public:
  /// An undefined tensor, on which all but `defined` throws.
  Tensor() = default;
  /// A tensor of shape `{0}`.
  explicit Tensor(at::Device device) : state_(std::make_shared<State>(device)) {}
  explicit Tensor(at::DeviceType type) : Tensor(at::Device(type)) {}
  Tensor(at::IntArrayRef sizes, at::Device device) : Tensor(device) { Resize(sizes); }
  Tensor(const vector<int> &sizes, at::Device device) : Tensor(device) { Resize(sizes); }
  Tensor(std::initializer_list<int64_t> sizes, at::Device device)
      : Tensor(at::IntArrayRef(sizes), device) {}
  /// A copy of the elements of `source`.
  Tensor(const Tensor &source, at::Device device) : Tensor(device) { CopyFrom(source); }

  // The conversions share the elements. Each side keeps its own shape.

  explicit Tensor(const at::Tensor &tensor) {
    CAFFE_ENFORCE(tensor.defined(), "cannot wrap an undefined tensor");
    CAFFE_ENFORCE(tensor.is_contiguous(), "a Caffe2 tensor is contiguous; call contiguous() first");
    state_ = std::make_shared<State>(tensor.device());
    Resize(tensor.sizes());
    adopt(tensor.view({tensor.numel()}));
  }
  explicit operator at::Tensor() const { return elements().view(sizes()); }

  bool defined() const { return state_ != nullptr; }
  explicit operator bool() const { return defined(); }
  bool is_same(const Tensor &other) const { return state_ == other.state_; }
  at::Device GetDevice() const { return state().device; }
  at::DeviceType GetDeviceType() const { return GetDevice().type(); }

  // Shape.

  int dim() const { return static_cast<int>(state().sizes.size()); }
  int64_t numel() const { return state().numel; }
  at::IntArrayRef sizes() const { return state().sizes; }
  int64_t size(int axis) const { return sizes()[canonical_axis_index(axis)]; }

  int dim32(int axis) const {
    CAFFE_ENFORCE_LT(size(axis), INT_MAX, "the size does not fit an int");
    return static_cast<int>(size(axis));
  }

  /// Turns an axis that may count from the end into one that does not.
  int canonical_axis_index(int axis) const {
    CAFFE_ENFORCE(axis >= -dim() && axis < dim(), "axis ", axis, " is out of range for ", sizes());
    return axis < 0 ? axis + dim() : axis;
  }

  /// The product of the sizes from `axis` on.
  int64_t size_from_dim(int axis) const { return product(std::min(axis, dim()), dim()); }
  /// The product of the sizes before `axis`.
  int64_t size_to_dim(int axis) const { return product(0, axis); }
  /// The product of the sizes strictly between two axes, given in either order.
  int64_t size_between_dim(int first, int second) const {
    CAFFE_ENFORCE(second >= 0 && second < dim(), "axis ", second, " is out of range for ", sizes());
    return product(std::min(first, second) + 1, std::max(first, second));
  }

  /// Keeps the memory if it is large enough. Otherwise the elements are lost, and the next
  /// `mutable_data` allocates.
  void Resize(at::IntArrayRef sizes) const {
    State &self = state();
    self.numel = count(sizes);
    self.sizes = sizes.vec();
    if (self.memory.defined() && self.memory.numel() < self.numel)
      self.memory.reset();
  }
  void Resize(std::initializer_list<int64_t> sizes) const { Resize(at::IntArrayRef(sizes)); }
  template <typename Size>
  void Resize(const vector<Size> &sizes) const {
    Resize(at::IntArrayRef(vector<int64_t>(sizes.begin(), sizes.end())));
  }
  /// `Resize(2, 3)`. With no size, the tensor becomes a scalar.
  template <typename... Sizes,
            typename = std::enable_if_t<(std::is_convertible_v<Sizes, int64_t> && ...)>>
  void Resize(Sizes... sizes) const {
    Resize(vector<int64_t>{static_cast<int64_t>(sizes)...});
  }
  void ResizeLike(const Tensor &other) const { Resize(other.sizes()); }

  /// Changes the shape and keeps the elements.
  void Reshape(at::IntArrayRef sizes) const {
    CAFFE_ENFORCE_EQ(count(sizes), numel(), "Reshape keeps the number of elements; use Resize");
    Resize(sizes);
  }
  void Reshape(std::initializer_list<int64_t> sizes) const { Reshape(at::IntArrayRef(sizes)); }
  void Reshape(const vector<int> &sizes) const {
    Reshape(vector<int64_t>(sizes.begin(), sizes.end()));
  }

  // Type.

  const TypeMeta &dtype() const { return state().dtype; }
  bool dtype_initialized() const { return dtype() != TypeMeta(); }
  template <typename T>
  bool IsType() const {
    return dtype().template Match<T>();
  }
  size_t itemsize() const { return dtype().itemsize(); }
  size_t nbytes() const { return numel() * itemsize(); }

  // Elements.

  bool storage_initialized() const { return state().memory.defined() || numel() == 0; }

  void *raw_data() const { return numel() == 0 ? nullptr : elements().data_ptr(); }

  template <typename T>
  T *data() const {
    void *pointer = raw_data();
    CAFFE_ENFORCE(IsType<T>(), "the caller expects elements of type ", TypeMeta::Make<T>().name(),
                  ", and the tensor holds ", dtype().name());
    return static_cast<T *>(pointer);
  }

  /// Allocates, without initialising, unless the tensor already holds elements of this type.
  void *raw_mutable_data(TypeMeta type) const {
    if (!state().memory.defined() || dtype() != type)
      adopt(at::empty({numel()}, options(type)));
    return raw_data();
  }
  void *raw_mutable_data() const {
    CAFFE_ENFORCE(dtype_initialized(), "the tensor has no type yet; call mutable_data<T>()");
    return raw_mutable_data(dtype());
  }
  template <typename T>
  T *mutable_data() const {
    return static_cast<T *>(raw_mutable_data(TypeMeta::Make<T>()));
  }

  /// Takes the shape, the type and a copy of the elements of `source`, and keeps its own device.
  void CopyFrom(const Tensor &source, bool async = false) const {
    if (is_same(source))
      return;
    const bool isBlank = source.numel() == 0 && !source.dtype_initialized();
    const at::Tensor from = isBlank ? at::Tensor() : source.elements();
    ResizeLike(source);
    if (isBlank)
      return;
    raw_mutable_data(source.dtype());
    elements().copy_(from, async);
  }

  Tensor Clone() const { return Tensor(*this, GetDevice()); }

  /// Uses the memory of `source`, which has as many elements, under this tensor's own shape.
  void ShareData(const Tensor &source) const {
    CAFFE_ENFORCE_EQ(source.numel(), numel(), "Resize the tensor before sharing data");
    CAFFE_ENFORCE(source.storage_initialized(), "the source has no elements yet");
    CAFFE_ENFORCE(source.GetDeviceType() == GetDeviceType(), "cannot share memory on ",
                  source.GetDevice(), " with a tensor on ", GetDevice());
    state().dtype = source.dtype();
    state().memory = source.state().memory;
  }

  /// Uses the caller's memory, of `capacity` bytes or else just the tensor's. A `deleter` is called
  /// when its last user is gone; without one it must outlive them.
  void ShareExternalPointer(void *memory, TypeMeta type, size_t capacity = 0,
                            std::function<void(void *)> deleter = nullptr) const {
    CAFFE_ENFORCE(type != TypeMeta(), "external memory needs a type");
    const int64_t length =
        capacity == 0 ? numel() : static_cast<int64_t>(capacity / type.itemsize());
    CAFFE_ENFORCE_GE(length, numel(), "the external memory is too small for the tensor");
    if (!deleter)
      deleter = [](void *) {};
    adopt(at::from_blob(memory, {length}, deleter, options(type)));
  }
  template <typename T>
  void ShareExternalPointer(T *memory, size_t capacity = 0,
                            std::function<void(void *)> deleter = nullptr) const {
    ShareExternalPointer(memory, TypeMeta::Make<T>(), capacity, std::move(deleter));
  }

  /// Lets go of the memory, and keeps the shape and the type.
  void FreeMemory() const { state().memory.reset(); }

#ifndef TENSORLIFT_NO_LEGACY
  TENSORLIFT_OLD_NAME("use dim() [caffe2/ndim]") int ndim() const { return dim(); }
  TENSORLIFT_OLD_NAME("use numel() [caffe2/size]") int64_t size() const { return numel(); }
  TENSORLIFT_OLD_NAME("use size(axis) [caffe2/dim]") int64_t dim(int axis) const {
    return size(axis);
  }
  TENSORLIFT_OLD_NAME("use dtype() [caffe2/meta]") const TypeMeta &meta() const { return dtype(); }
  TENSORLIFT_OLD_NAME("use sizes(), or sizes().vec() for a copy [caffe2/dims]")
  const vector<int64_t> &dims() const { return state().sizes; }
#endif

private:
  struct State {
    explicit State(at::Device device) : device(device) {}

    at::Device device;
    vector<int64_t> sizes = {0};
    int64_t numel = 0;
    TypeMeta dtype;
    /// Undefined, or a vector of at least `numel` elements of `dtype`.
    at::Tensor memory;
  };

  State &state() const {
    CAFFE_ENFORCE(defined(), "the tensor is undefined; construct it with a device");
    return *state_;
  }

  at::TensorOptions options(TypeMeta type) const {
    return at::TensorOptions().device(GetDevice()).dtype(type);
  }

  void adopt(at::Tensor memory) const {
    state().dtype = memory.dtype();
    state().memory = std::move(memory);
  }

  at::Tensor elements() const {
    CAFFE_ENFORCE(
        dtype_initialized() && storage_initialized(),
        "the tensor has no elements yet: Caffe2 allocates at the first mutable_data<T>()");
    return state().memory.defined() ? state().memory.narrow(0, 0, numel())
                                    : at::empty({0}, options(dtype()));
  }

  static int64_t count(at::IntArrayRef sizes) {
    int64_t result = 1;
    for (int64_t size : sizes)
      CAFFE_ENFORCE(size >= 0 && !__builtin_mul_overflow(result, size, &result),
                    "no tensor has the shape ", sizes);
    return result;
  }

  int64_t product(int begin, int end) const {
    CAFFE_ENFORCE(begin >= 0 && end >= 0 && end <= dim(), "an axis is out of range for ", sizes());
    return begin < end ? count(sizes().slice(begin, end - begin)) : 1;
  }

  std::shared_ptr<State> state_;
};

using TensorCPU = Tensor;
using TensorCUDA = Tensor;

} // namespace caffe2
