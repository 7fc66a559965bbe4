// What the files of the CUDA component ask of each other.
#pragma once

#include <tensorlift/cuda/Stream.h>

#include <memory>

namespace tensorlift::cuda::detail {

/// Like `set_device`, but puts off a switch that would create a context until the GPU is used.
void maybeSetDevice(DeviceIndex index);
/// Carries out the switch to `index`, if it is the one that was put off.
void finishSwitchTo(DeviceIndex index);

/// The point that a stream's queue had reached when this was made.
class Event {
public:
  explicit Event(const CUDAStream &stream);
  cudaEvent_t get() const { return event_.get(); }

private:
  std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)> event_{nullptr, &cudaEventDestroy};
};

/// Keeps `memory` from being reused until `stream` is done with it. Returns false, having done
/// nothing, unless it came from one of this component's allocators.
bool holdForStream(const DataPtr &memory, const CUDAStream &stream);

} // namespace tensorlift::cuda::detail
