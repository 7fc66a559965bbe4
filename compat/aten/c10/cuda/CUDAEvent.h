#pragma once

#include <c10/cuda/CUDAStream.h>

#include <memory>

namespace c10::cuda {
inline namespace TENSORLIFT_ATEN_BACK_END {

/// A point in a stream. It is created when first recorded, on the GPU of that stream.
class CUDAEvent {
public:
  CUDAEvent() = default;
  CUDAEvent(unsigned flags) : flags_(flags) {}

  cudaEvent_t event() const { return event_.get(); }
  operator cudaEvent_t() const { return event(); }
  bool isCreated() const { return event_ != nullptr; }
  DeviceIndex device_index() const { return index_; }
  std::optional<Device> device() const {
    return event_ ? std::optional(Device(kCUDA, index_)) : std::nullopt;
  }

  void record(const CUDAStream &stream = getCurrentCUDAStream()) {
    const CUDAGuard guard(stream.device());
    if (!event_) {
      cudaEvent_t created = nullptr;
      C10_CUDA_CHECK(cudaEventCreateWithFlags(&created, flags_));
      event_.reset(created);
      index_ = stream.device_index();
    }
    TORCH_CHECK(index_ == stream.device_index(), "an event of GPU ", +index_,
                " cannot be recorded on ", stream.device())
    C10_CUDA_CHECK(cudaEventRecord(event(), stream));
  }
  void recordOnce(const CUDAStream &stream) {
    if (!event_)
      record(stream);
  }

  /// Makes later work on `stream` wait for this event, without blocking the host.
  void block(const CUDAStream &stream) const {
    if (!event_)
      return;
    const CUDAGuard guard(stream.device());
    C10_CUDA_CHECK(cudaStreamWaitEvent(stream, event(), 0));
  }

  bool query() const { return !event_ || ::tensorlift::cuda::isReady(cudaEventQuery(event())); }

  void synchronize() const {
    if (event_)
      C10_CUDA_CHECK(cudaEventSynchronize(event()));
  }

  /// In milliseconds. Both events need flags without `cudaEventDisableTiming`.
  float elapsed_time(const CUDAEvent &later) const {
    TORCH_CHECK_VALUE(event_ && later.event_, "both events must be recorded to be timed")
    const CUDAGuard guard(index_);
    float milliseconds = 0;
    C10_CUDA_CHECK(cudaEventElapsedTime(&milliseconds, event(), later.event()));
    return milliseconds;
  }

private:
  struct Destroy {
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
  };

  std::unique_ptr<CUevent_st, Destroy> event_;
  unsigned flags_ = cudaEventDisableTiming;
  DeviceIndex index_ = -1;
};

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace c10::cuda
