#pragma once

#include <ATen/core/Tensor.h>

namespace at {
inline namespace without_pytorch {

class Context {
public:
  /// Whether there is a GPU, and the runtime's CUDA component to use it.
  static bool hasCUDA() {
    try {
      return ::tensorlift::resolveDevice(kCUDA).has_index();
    } catch (const Error &) {
      return false;
    }
  }

  /// The runtime starts a device at its first use.
  void lazyInitDevice(DeviceType) {}
};

inline Context &globalContext() {
  static Context context;
  return context;
}

inline bool hasCUDA() { return Context::hasCUDA(); }

} // namespace without_pytorch
} // namespace at
