// PyTorch's event for any device. Here it is for CUDA alone, and needs CUDA's headers.
#pragma once

#include <c10/cuda/CUDAEvent.h>

namespace c10 {
inline namespace stable_abi {

/// Only the second kind can be timed.
enum class EventFlag : uint8_t { PYTORCH_DEFAULT, BACKEND_DEFAULT };

class Event {
public:
  Event(DeviceType type, EventFlag flag = EventFlag::PYTORCH_DEFAULT)
      : event_(flag == EventFlag::BACKEND_DEFAULT ? cudaEventDefault : cudaEventDisableTiming) {
    TORCH_CHECK_NOT_IMPLEMENTED(type == kCUDA, "the stable ABI has no events for ", type);
  }

  DeviceType device_type() const { return kCUDA; }
  DeviceIndex device_index() const { return event_.device_index(); }
  bool was_marked_for_recording() const { return event_.isCreated(); }
  void *eventId() const { return event_.event(); }

  void record(const Stream &stream) { event_.record(cuda::CUDAStream(stream)); }
  void recordOnce(const Stream &stream) { event_.recordOnce(cuda::CUDAStream(stream)); }
  void block(const Stream &stream) const { event_.block(cuda::CUDAStream(stream)); }
  bool query() const { return event_.query(); }
  void synchronize() const { event_.synchronize(); }
  double elapsedTime(const Event &later) const { return event_.elapsed_time(later.event_); }

private:
  cuda::CUDAEvent event_;
};

} // namespace stable_abi
} // namespace c10
