// `at::getATenDevice`, in both its forms. Read after a dlpack.h and some of PyTorch.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && (defined(DLPACK_MAJOR_VERSION) || DLPACK_VERSION >= 050)

#include "deprecation.h"

#include <c10/core/Device.h>

namespace at {

/// A data pointer that brings this namespace into argument-dependent lookup, so that a function
/// can be sought here that may be declared later, or never.
struct TensorliftDLPackData {
  void *pointer;
  operator void *() const { return pointer; }
};

} // namespace at

namespace tensorlift {
namespace legacy {

template <typename Data>
auto deviceFromDLPack(DLDeviceType type, c10::DeviceIndex index, Data data, int /*preferred*/)
    -> decltype(dlDeviceToTorchDevice(type, index, data)) {
  return dlDeviceToTorchDevice(type, index, data);
}

/// For PyTorch before 2.10, which kept its conversion private.
template <typename Data>
c10::Device deviceFromDLPack(DLDeviceType type, c10::DeviceIndex index, Data, long) {
  TORCH_CHECK(type == kDLCPU || type == kDLCUDA,
              "Unsupported device_type: ", static_cast<int>(type));
  return type == kDLCPU ? c10::Device(c10::kCPU) : c10::Device(c10::kCUDA, index);
}

} // namespace legacy
} // namespace tensorlift

// As templates, these yield to the private copy that a project may hold.
namespace at {

template <typename Data = TensorliftDLPackData>
TENSORLIFT_OLD_NAME("use at::dlDeviceToTorchDevice [dlpack/get-aten-device]")
c10::Device getATenDevice(DLDeviceType type, c10::DeviceIndex index, void *data = nullptr) {
  return ::tensorlift::legacy::deviceFromDLPack(type, index, Data{data}, 0);
}

template <typename Data = TensorliftDLPackData>
TENSORLIFT_OLD_NAME("use at::dlDeviceToTorchDevice [dlpack/get-aten-device]")
c10::Device getATenDevice(const DLDevice &device, void *data = nullptr) {
  return ::tensorlift::legacy::deviceFromDLPack(
      device.device_type, static_cast<c10::DeviceIndex>(device.device_id), Data{data}, 0);
}

} // namespace at

#endif
