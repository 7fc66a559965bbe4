// Devices, layouts and the options that name them.
#pragma once

#include <c10/core/ScalarType.h>
#include <c10/util/ArrayRef.h>
#include <c10/util/Optional.h>
#include <tensorlift/aten/back_end_names.h>
#include <tensorlift/core/TensorOptions.h>

namespace c10 {
using ::tensorlift::Backend;
using ::tensorlift::backendToDeviceType;
using ::tensorlift::Device;
using ::tensorlift::device;
using ::tensorlift::DeviceIndex;
using ::tensorlift::DeviceType;
using ::tensorlift::DeviceTypeName;
using ::tensorlift::dtype;
using ::tensorlift::kCPU;
using ::tensorlift::kCUDA;
using ::tensorlift::kHIP;
using ::tensorlift::kMAIA;
using ::tensorlift::kMeta;
using ::tensorlift::kMPS;
using ::tensorlift::kPrivateUse1;
using ::tensorlift::kStrided;
using ::tensorlift::kXPU;
using ::tensorlift::Layout;
using ::tensorlift::memory_format;
using ::tensorlift::MemoryFormat;
using ::tensorlift::TensorOptions;
using ::tensorlift::toString;

inline namespace without_pytorch {
inline constexpr DeviceType kHPU = DeviceType::HPU, kMTIA = DeviceType::MTIA,
                            kXLA = DeviceType::XLA;
inline constexpr int COMPILE_TIME_MAX_DEVICE_TYPES =
    static_cast<int>(DeviceType::COMPILE_TIME_MAX_DEVICE_TYPES);

inline optional<ScalarType> optTypeMetaToScalarType(optional<caffe2::TypeMeta> type) {
  return type ? optional<ScalarType>(type->toScalarType()) : nullopt;
}
} // namespace without_pytorch
} // namespace c10

#define LEGACY_CONTIGUOUS_MEMORY_FORMAT ::c10::MemoryFormat::Contiguous
