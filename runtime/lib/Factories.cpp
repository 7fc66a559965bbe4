#include "External.h"
#include "Shape.h"

#include <tensorlift/core/DeviceGuard.h>

#include <algorithm>

namespace tensorlift {

using namespace detail;

namespace {

Allocator *allocatorFor(Device device, bool pinned) {
  if (!pinned)
    return GetAllocator(device.type());
  TENSORLIFT_CHECK_VALUE(device.is_cpu(), "only CPU memory can be pinned, but the device is ",
                         device);
  return getDeviceRuntime(kCUDA).pinnedAllocator();
}

Tensor allocate(IntArrayRef sizes, IntArrayRef strides, int64_t nbytes,
                const TensorOptions &options) {
  const Device device = options.device();
  Allocator *allocator = allocatorFor(device, options.pinned_memory());
  const DeviceGuard guard(device);
  Storage storage(Storage::use_byte_size_t(), nbytes, allocator->allocate(nbytes), allocator,
                  /*resizable=*/true);
  return Tensor(make_intrusive<TensorImpl>(std::move(storage), options.dtype().toScalarType(),
                                           sizes, strides, 0));
}

int64_t itemsizeOf(const TensorOptions &options) {
  return static_cast<int64_t>(elementSize(options.dtype().toScalarType()));
}

MemoryFormat chooseFormat(const TensorOptions &options, std::optional<MemoryFormat> format,
                          MemoryFormat fallback) {
  TENSORLIFT_CHECK_VALUE(!format || !options.has_memory_format(),
                         "the memory format is given both in the options and as an argument");
  return format.value_or(options.memory_format_opt().value_or(fallback));
}

ScalarType defaultTypeFor(const Scalar &value) {
  if (value.isComplex())
    return kComplexFloat;
  return value.isFloatingPoint() ? kFloat : value.isBoolean() ? kBool : kLong;
}

Device deviceOfBlob(const void *data, Device device) {
  if (data && !device.is_cpu() && !device.has_index())
    return {device.type(), getDeviceRuntime(device.type()).deviceOf(data)};
  return resolveDevice(device);
}

} // namespace

Tensor empty(IntArrayRef sizes, TensorOptions options, std::optional<MemoryFormat> format) {
  const int64_t nbytes = checkedNbytes(sizes, itemsizeOf(options));
  return allocate(sizes,
                  stridesForFormat(sizes, chooseFormat(options, format, MemoryFormat::Contiguous)),
                  nbytes, options);
}

Tensor empty_strided(IntArrayRef sizes, IntArrayRef strides, TensorOptions options) {
  checkStridesAscend(strides);
  return allocate(sizes, strides, extentOf(sizes, strides, itemsizeOf(options)).end, options);
}

Tensor zeros(IntArrayRef sizes, TensorOptions options) { return empty(sizes, options).fill_(0); }
Tensor ones(IntArrayRef sizes, TensorOptions options) { return empty(sizes, options).fill_(1); }

Tensor full(IntArrayRef sizes, const Scalar &value, TensorOptions options) {
  return empty(sizes, TensorOptions(defaultTypeFor(value)).merge_in(options)).fill_(value);
}

Tensor empty_like(const Tensor &self, TensorOptions options, std::optional<MemoryFormat> format) {
  const MemoryFormat chosen = chooseFormat(options, format, MemoryFormat::Preserve);
  options = self.options().merge_in(options).memory_format(std::nullopt);
  if (chosen != MemoryFormat::Preserve)
    return empty(self.sizes(), options, chosen);

  const IntArrayRef strides = self.strides();
  if (self.is_non_overlapping_and_dense() &&
      std::none_of(strides.begin(), strides.end(), [](int64_t stride) { return stride < 0; }))
    return empty_strided(self.sizes(), strides, options);
  return empty_strided(self.sizes(), denseStridesLike(self.sizes(), strides), options);
}

Tensor full_like(const Tensor &self, const Scalar &value, TensorOptions options,
                 std::optional<MemoryFormat> format) {
  return empty_like(self, options, format).fill_(value);
}

Tensor zeros_like(const Tensor &self, TensorOptions options, std::optional<MemoryFormat> format) {
  return full_like(self, 0, options, format);
}

Tensor ones_like(const Tensor &self, TensorOptions options, std::optional<MemoryFormat> format) {
  return full_like(self, 1, options, format);
}

Tensor Tensor::new_empty(IntArrayRef newSizes, TensorOptions overrides) const {
  return empty(newSizes, options().merge_in(overrides));
}

Tensor Tensor::new_full(IntArrayRef newSizes, const Scalar &value, TensorOptions overrides) const {
  return new_empty(newSizes, overrides).fill_(value);
}

Tensor from_blob(void *data, IntArrayRef sizes, IntArrayRef strides, Deleter deleter,
                 TensorOptions options) {
  DataPtr owner = ownerFor(std::move(deleter), data);
  return viewExternal(data, sizes, strides, options.dtype().toScalarType(),
                      deviceOfBlob(data, options.device()), std::move(owner));
}

Tensor from_blob(void *data, IntArrayRef sizes, Deleter deleter, TensorOptions options) {
  DataPtr owner = ownerFor(std::move(deleter), data);
  // As in ATen, the memory format of the options plays no part.
  return viewExternal(data, sizes, stridesForFormat(sizes, MemoryFormat::Contiguous),
                      options.dtype().toScalarType(), deviceOfBlob(data, options.device()),
                      std::move(owner));
}

} // namespace tensorlift
