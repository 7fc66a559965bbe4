#pragma once

#include <ATen/ATen.h>
#include <ATen/dlpack.h>
#include <tensorlift/tensor/DLPack.h>

namespace at {

using ::tensorlift::dlDeviceToTorchDevice;
using ::tensorlift::getDLDataType;
using ::tensorlift::toDLPack;
using ::tensorlift::toDLPackNonOwning;
using ::tensorlift::toDLPackVersioned;
using ::tensorlift::toDLPackVersionedReadOnly;
using ::tensorlift::torchDeviceToDLDevice;
using ::tensorlift::toScalarType;

inline namespace without_pytorch {

inline Tensor fromDLPack(DLManagedTensor *source, ::tensorlift::Deleter deleter = {}) {
  return ::tensorlift::fromDLPack(source, std::move(deleter));
}
inline Tensor fromDLPackVersioned(DLManagedTensorVersioned *source,
                                  ::tensorlift::Deleter deleter = {}) {
  return ::tensorlift::fromDLPackVersioned(source, std::move(deleter));
}

inline DLDevice getDLContext(const Tensor &tensor, int64_t index) {
  return {torchDeviceToDLDevice(tensor.device()).device_type, static_cast<int32_t>(index)};
}

} // namespace without_pytorch
} // namespace at
