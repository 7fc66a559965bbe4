// Exchange with other frameworks, without copying.
#pragma once

#include <tensorlift/tensor/Factories.h>

#include <dlpack/dlpack.h>

#if !defined(DLPACK_MAJOR_VERSION) || DLPACK_MAJOR_VERSION != 1
#error "tensorlift needs dlpack.h 1.x, and another version was found or included first"
#endif

namespace tensorlift {

ScalarType toScalarType(const DLDataType &type);
DLDataType getDLDataType(ScalarType type);
inline DLDataType getDLDataType(const Tensor &tensor) {
  return getDLDataType(tensor.scalar_type());
}

/// A device other than the CPU must have an index.
DLDevice torchDeviceToDLDevice(Device device);
/// The inverse. Pinned memory counts as the CPU, and managed memory as CUDA. `data` is unused.
Device dlDeviceToTorchDevice(DLDeviceType type, int32_t index, void *data = nullptr);

/// The result keeps the memory alive, and in place, until its receiver calls its deleter.
DLManagedTensorVersioned *toDLPackVersioned(const Tensor &source);
DLManagedTensorVersioned *toDLPackVersionedReadOnly(const Tensor &source);
/// Throws for read-only memory, which this struct cannot mark.
DLManagedTensor *toDLPack(const Tensor &source);

/// Describes `source` without allocating. `out` is valid until `source` is resized or destroyed.
/// Read-only memory needs `read_only`, the caller's promise not to write.
void toDLPackNonOwning(const Tensor &source, DLTensor *out, bool read_only = false);

/// Takes ownership: the deleter of `source` runs exactly once, when the last view is gone, or at
/// once if this throws. A `deleter` given here runs in its place, and receives the data pointer.
Tensor fromDLPackVersioned(DLManagedTensorVersioned *source, Deleter deleter = {});
Tensor fromDLPack(DLManagedTensor *source, Deleter deleter = {});

} // namespace tensorlift
