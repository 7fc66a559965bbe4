#pragma once

#include <tensorlift/core/DeviceType.h>

namespace tensorlift {

/// A kind of device together with a layout. Every layout here is strided.
enum class Backend { CPU, CUDA, HIP, MAIA, XPU, MPS, PrivateUse1, Undefined };

/// Throws for `Backend::Undefined`.
DeviceType backendToDeviceType(Backend backend);
/// `Backend::Undefined` for a kind of device that has none.
Backend deviceTypeToBackend(DeviceType type);

const char *toString(Backend backend);
std::ostream &operator<<(std::ostream &out, Backend backend);

} // namespace tensorlift
