// The factories that have no schema.
#include "Shape.h"

#include <ATen/Functions.h>
#include <tensorlift/stable/DispatchModes.h>

namespace at {
inline namespace stable_abi {

using namespace ::tensorlift::stable;
using Deleter = std::function<void(void *)>;

namespace {

ScalarType typeFor(const TensorOptions &options, ScalarType fallback = ScalarType::Undefined) {
  if (options.has_dtype())
    return options.dtype().toScalarType();
  return fallback == ScalarType::Undefined ? get_default_dtype_as_scalartype() : fallback;
}

void runDeleter(void *data, void *context) {
  const std::unique_ptr<Deleter> deleter(static_cast<Deleter *>(context));
  (*deleter)(data);
}

/// Where a tensor's elements are, as the shim wants to be told.
struct Blob {
  Blob(void *data, IntArrayRef sizes, IntArrayRef strides, int64_t offset,
       const TensorOptions &options, optional<Device> device)
      : data(data), sizes(sizes), strides(strides), offset(offset), options(options),
        device(device.value_or(options.device())) {
    TORCH_CHECK(sizes.size() == strides.size(), "from_blob was given sizes ", sizes,
                " and strides ", strides)
    TORCH_CHECK(options.layout() == kStrided, "from_blob makes only strided tensors")
  }

  /// `rest` is what `shim` takes after the tensor that it makes.
  template <class Shim, class... Rest>
  Tensor wrap(Shim shim, Rest... rest) const {
    AtenTensorHandle handle = nullptr;
    check(shim(data, std::ssize(sizes), sizes.data(), strides.data(), offset,
               toShim(typeFor(options)), toShim(device.type()), device.index(), &handle, rest...));
    return Tensor::adopt(handle).set_requires_grad(options.requires_grad());
  }

  void *data;
  IntArrayRef sizes, strides;
  int64_t offset;
  TensorOptions options;
  Device device;
};

/// As in ATen, a blob is in the plain order whatever memory format its options have.
auto plainStrides(IntArrayRef sizes) {
  return ::tensorlift::detail::stridesForFormat(sizes, MemoryFormat::Contiguous);
}

} // namespace

// These two do not refer to the shim function of 2.11, so that `audit` can tell who needs it.

Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, const TensorOptions &options) {
  return Blob(data, sizes, strides, 0, options, nullopt).wrap(aoti_torch_create_tensor_from_blob);
}

Tensor from_blob(void *data, IntArrayRef sizes, const TensorOptions &options) {
  return from_blob(data, sizes, plainStrides(sizes), options);
}

Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, int64_t storage_offset,
                 const Deleter &deleter, const TensorOptions &options, optional<Device> device) {
  const Blob blob(data, sizes, strides, storage_offset, options, device);
  // For a null pointer, the shim allocates and forgets the deleter.
  if (deleter && !data)
    deleter(data);
  if (!deleter || !data)
    return blob.wrap(aoti_torch_create_tensor_from_blob);
  TORCH_CHECK_NOT_IMPLEMENTED(torch_from_blob != nullptr,
                              "from_blob with a deleter needs PyTorch 2.11 on the stable ABI")
  // Even a call that fails may have run the deleter, so the copy is not freed here.
  return blob.wrap(torch_from_blob, toShim(kStrided), /*metadata=*/nullptr, /*metadataSize=*/0,
                   runDeleter, new Deleter(deleter));
}

Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, const Deleter &deleter,
                 const TensorOptions &options, optional<Device> device) {
  return from_blob(data, sizes, strides, 0, deleter, options, device);
}

Tensor from_blob(void *data, IntArrayRef sizes, const Deleter &deleter,
                 const TensorOptions &options, optional<Device> device) {
  return from_blob(data, sizes, plainStrides(sizes), deleter, options, device);
}

Tensor filledLike(const Tensor &other, const Scalar &value) {
  return empty_like(other, {}, MemoryFormat::Preserve).fill_(value);
}

TensorData::TensorData(std::initializer_list<TensorData> rows) : sizes_{std::ssize(rows)} {
  if (rows.size() == 0)
    return;
  const TensorData &first = *rows.begin();
  type_ = first.type_;
  sizes_.insert(sizes_.end(), first.sizes_.begin(), first.sizes_.end());
  for (const TensorData &row : rows) {
    TORCH_CHECK(row.sizes_ == first.sizes_,
                "the rows of a tensor have different sizes: ", first.sizes(), " and ", row.sizes())
    TORCH_CHECK(row.type_ == type_, "the elements of a tensor have different types: ", type_,
                " and ", row.type_)
    values_.insert(values_.end(), row.values_.begin(), row.values_.end());
  }
}

Tensor TensorData::toTensor(const TensorOptions &options) const {
  TORCH_CHECK(options.layout() == kStrided, "a tensor that is made of numbers is strided")
  // PyTorch does the cast, from a type that holds every value.
  const ScalarType wide = type_ == ScalarType::Undefined || isFloatingType(type_) ? kDouble : type_;
  // Not `empty`, since a dispatch mode could return a tensor without memory.
  AtenTensorHandle handle = nullptr;
  check(aoti_torch_empty_strided(std::ssize(sizes_), sizes_.data(), plainStrides(sizes_).data(),
                                 toShim(wide), toShim(kCPU), -1, &handle));
  Tensor host = Tensor::adoptDefined(handle);
  auto *element = static_cast<char *>(host.mutable_data_ptr());
  for (const Scalar &value : values_)
    value.store(wide, std::exchange(element, element + elementSize(wide)));
  if (mayHaveDispatchMode())
    host = lift_fresh_copy(host);
  const Tensor result = host.to(options.device(), typeFor(options));
  return options.pinned_memory() ? result.pin_memory() : result;
}

Tensor tensor(const TensorData &data) { return tensor(data, typeFor({}, data.type())); }

Tensor tensor(const TensorData &data, const TensorOptions &options) {
  TORCH_CHECK(!options.requires_grad(), "at::tensor cannot require a gradient; use torch::tensor")
  const Tensor result = data.toTensor(options);
  return data.sizes().empty() ? result.unsqueeze_(0) : result;
}

} // namespace stable_abi
} // namespace at

namespace c10 {
inline namespace stable_abi {

ScalarType get_default_dtype_as_scalartype() { return at::empty({0}).scalar_type(); }
bool canCast(ScalarType from, ScalarType to) { return at::can_cast(from, to); }
ScalarType promoteTypes(ScalarType a, ScalarType b) { return at::promote_types(a, b); }

ScalarType toComplexType(ScalarType type) {
  TORCH_CHECK(isComplexType(type) || type == kHalf || type == kBFloat16 || type == kFloat ||
                  type == kDouble,
              "Unknown Complex ScalarType for ", type)
  return promoteTypes(type, kComplexHalf);
}

} // namespace stable_abi
} // namespace c10

namespace torch {
inline namespace stable_abi {

at::Tensor tensor(const at::TensorData &data, const at::TensorOptions &options) {
  at::ScalarType type = data.type();
  if (type == at::kInt)
    type = at::kLong;
  else if (type == at::kFloat || type == at::kDouble)
    type = at::ScalarType::Undefined;
  type = at::typeFor(options, type);

  // As in ATen, a container is cast, and a number that is written out has to fit.
  if (data.isContainer()) {
    TORCH_CHECK(!at::isComplexType(data.type()) || at::isComplexType(type),
                "torch::tensor cannot cast complex numbers to ", type)
  } else if (type != data.type()) {
    const at::Tensor element = at::zeros({}, type);
    for (const at::Scalar &value : data.values())
      element.fill_(value);
  }
  return data.toTensor(options.dtype(type)).set_requires_grad(options.requires_grad());
}

} // namespace stable_abi
} // namespace torch
