// Devices, layouts and the options that name them.
#pragma once

#include <c10/core/ScalarType.h>
#include <c10/util/ArrayRef.h>
#include <c10/util/Optional.h>
#include <tensorlift/core/DeviceGuard.h>
#include <tensorlift/core/Storage.h>
#include <tensorlift/core/TensorOptions.h>

namespace c10 {
using ::tensorlift::Allocator;
using ::tensorlift::Backend;
using ::tensorlift::backendToDeviceType;
using ::tensorlift::DataPtr;
using ::tensorlift::Device;
using ::tensorlift::device;
using ::tensorlift::DeviceGuard;
using ::tensorlift::DeviceIndex;
using ::tensorlift::DeviceType;
using ::tensorlift::DeviceTypeName;
using ::tensorlift::dtype;
using ::tensorlift::GetAllocator;
using ::tensorlift::GetCPUAllocator;
using ::tensorlift::kCPU;
using ::tensorlift::kCUDA;
using ::tensorlift::kHIP;
using ::tensorlift::kMAIA;
using ::tensorlift::kMPS;
using ::tensorlift::kPrivateUse1;
using ::tensorlift::kStrided;
using ::tensorlift::kXPU;
using ::tensorlift::Layout;
using ::tensorlift::memory_format;
using ::tensorlift::MemoryFormat;
using ::tensorlift::OptionalDeviceGuard;
using ::tensorlift::Storage;
using ::tensorlift::TensorOptions;
using ::tensorlift::toString;
} // namespace c10
