#pragma once

#include <tensorlift/core/DeviceRuntime.h>

#include <optional>

namespace tensorlift {

/// Makes a device current until the end of the scope. Does nothing for the CPU or for no device.
class DeviceGuard {
public:
  explicit DeviceGuard(std::optional<Device> device = std::nullopt) {
    if (device)
      reset_device(*device);
  }
  DeviceGuard(const DeviceGuard &) = delete;
  DeviceGuard &operator=(const DeviceGuard &) = delete;
  ~DeviceGuard() {
    if (runtime_)
      restore();
  }

  /// Switches again. The device restored at the end is still the one from before the guard.
  void reset_device(Device device) {
    if (!device.is_cpu())
      switchTo(device);
  }

private:
  void switchTo(Device device);
  void restore() noexcept;

  DeviceRuntime *runtime_ = nullptr;
  DeviceIndex original_ = -1;
};

using OptionalDeviceGuard = DeviceGuard;

} // namespace tensorlift
