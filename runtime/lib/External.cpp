#include "External.h"

#include "Shape.h"

#include <memory>

namespace tensorlift::detail {

DataPtr ownerFor(Deleter deleter, void *argument) {
  if (!deleter)
    return {};
  struct Call {
    Deleter deleter;
    void *argument;
  };
  const auto run = [](void *context) {
    const std::unique_ptr<Call> call(static_cast<Call *>(context));
    call->deleter(call->argument);
  };
  return {argument, new Call{std::move(deleter), argument}, run, kCPU};
}

Tensor viewExternal(void *first, IntArrayRef sizes, IntArrayRef strides, ScalarType type,
                    Device device, DataPtr &&owner) {
  const auto itemsize = static_cast<int64_t>(elementSize(type));
  const Extent extent = extentOf(sizes, strides, itemsize);
  TENSORLIFT_CHECK_VALUE(first || extent.nbytes() == 0, "the data pointer is null for sizes ",
                         sizes);
  const auto address = reinterpret_cast<uintptr_t>(first);
  // No element may lie at address 0, where the storage's pointer would be null.
  const bool addressable =
      magnitude(extent.begin) < address && magnitude(extent.end) <= UINTPTR_MAX - address;
  TENSORLIFT_CHECK_VALUE(addressable || extent.nbytes() == 0, "sizes ", sizes, " and strides ",
                         strides, " from ", first, " leave the address space");

  Storage storage(Storage::use_byte_size_t(), extent.nbytes(),
                  std::move(owner).rebase(static_cast<char *>(first) + extent.begin, device));
  const int64_t offset = extent.begin == 0 ? 0 : -extent.begin / itemsize;
  return Tensor(make_intrusive<TensorImpl>(std::move(storage), type, sizes, strides, offset));
}

} // namespace tensorlift::detail
