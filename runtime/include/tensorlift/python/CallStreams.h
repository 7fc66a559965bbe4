#pragma once

#include <pybind11/pybind11.h>

#include <tensorlift/core/DeviceRuntime.h>
#include <tensorlift/tensor/Tensor.h>

#include <algorithm>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// The stream on which one call from Python uses each GPU, and who has to see its work afterwards.
class CallStreams {
public:
  CallStreams() = default;
  CallStreams(const CallStreams &) = delete;
  CallStreams &operator=(const CallStreams &) = delete;
  ~CallStreams() {
    for (const Gpu &gpu : gpus_)
      currentStreamHandle(gpu.device) = gpu.original;
  }

  /// Makes `stream` current until the call ends, unless an earlier argument has chosen for
  /// `device`.
  void adopt(Device device, StreamHandle stream) {
    if (!find(device))
      gpus_.push_back({device, stream, std::exchange(currentStreamHandle(device), stream), {}, {}});
  }

  /// `caller` is the stream of the argument's library, if that can tell.
  void addArgument(const Tensor &argument, std::optional<StreamHandle> caller) {
    Gpu *gpu = find(argument.device());
    TENSORLIFT_CHECK_BUFFER(gpu, "__dlpack__ gave a tensor on ", argument.device(),
                            ", and __dlpack_device__ named another device");
    if (std::count(gpu->callers.begin(), gpu->callers.end(), caller) == 0)
      gpu->callers.push_back(caller);
    if (caller != gpu->adopted)
      gpu->inUse.push_back(argument.storage());
  }

  /// Orders the work of the call before whatever its callers do next.
  void finish() const {
    for (const Gpu &gpu : gpus_) {
      finish(gpu, gpu.adopted);
      if (StreamHandle last = currentStreamHandle(gpu.device); last != gpu.adopted)
        finish(gpu, last);
    }
  }

private:
  struct Gpu {
    Device device;
    StreamHandle adopted;
    StreamHandle original;
    std::vector<std::optional<StreamHandle>> callers;
    /// Memory that its library would free on another stream than ours.
    std::vector<Storage> inUse;
  };

  Gpu *find(Device device) {
    for (Gpu &gpu : gpus_)
      if (gpu.device == device)
        return &gpu;
    return nullptr;
  }

  static void finish(const Gpu &gpu, StreamHandle ours) {
    // Without a runtime for the device, we cannot have queued anything.
    DeviceRuntime *runtime = findDeviceRuntime(gpu.device.type());
    if (!runtime)
      return;
    if (std::count(gpu.callers.begin(), gpu.callers.end(), std::nullopt) > 0) {
      const pybind11::gil_scoped_release released;
      return runtime->synchronizeStream(gpu.device.index(), ours);
    }
    for (const std::optional<StreamHandle> caller : gpu.callers)
      if (*caller != ours)
        runtime->waitStream(gpu.device.index(), *caller, ours);
  }

  std::vector<Gpu> gpus_;
};

} // namespace tensorlift::python
#pragma GCC visibility pop
