// PyTorch's streams.
#pragma once

#include <c10/core/TensorOptions.h>
#include <c10/cuda/CUDAFunctions.h>

namespace c10::cuda {
inline namespace stable_abi {

/// A stream and its GPU. It owns nothing, and converts to `cudaStream_t` for a launch.
class CUDAStream {
public:
  /// Here and below, an index of -1 means the current GPU.
  CUDAStream(cudaStream_t stream, DeviceIndex index)
      : stream_(stream), index_(index == -1 ? current_device() : index) {}

  cudaStream_t stream() const { return stream_; }
  operator cudaStream_t() const { return stream_; }
  DeviceIndex device_index() const { return index_; }
  DeviceType device_type() const { return kCUDA; }
  Device device() const { return {kCUDA, index_}; }

  /// Whether all the work queued so far is done.
  bool query() const {
    const CUDAGuard guard(index_);
    return ::tensorlift::cuda::isReady(cudaStreamQuery(stream_));
  }
  void synchronize() const {
    ::tensorlift::stable::check(torch_cuda_stream_synchronize(stream_, index_));
  }

  friend bool operator==(const CUDAStream &a, const CUDAStream &b) {
    return a.stream_ == b.stream_ && a.index_ == b.index_;
  }
  friend bool operator!=(const CUDAStream &a, const CUDAStream &b) { return !(a == b); }

private:
  cudaStream_t stream_;
  DeviceIndex index_;
};

inline CUDAStream getCurrentCUDAStream(DeviceIndex index = -1) {
  void *stream = nullptr;
  ::tensorlift::stable::check(aoti_torch_get_current_cuda_stream(index, &stream));
  return {static_cast<cudaStream_t>(stream), index};
}

inline void setCurrentCUDAStream(CUDAStream stream) {
  ::tensorlift::stable::check(
      torch_set_current_cuda_stream(stream.stream(), stream.device_index()));
}

inline CUDAStream getStreamFromPool(bool isHighPriority = false, DeviceIndex index = -1) {
  void *stream = nullptr;
  ::tensorlift::stable::check(torch_get_cuda_stream_from_pool(isHighPriority, index, &stream));
  return {static_cast<cudaStream_t>(stream), index};
}

inline CUDAStream getDefaultCUDAStream(DeviceIndex index = -1) { return {nullptr, index}; }

inline CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex index) {
  return {stream, index};
}

/// Makes a stream and its GPU current until the end of the scope, if it is given one.
class OptionalCUDAStreamGuard {
public:
  explicit OptionalCUDAStreamGuard(std::optional<CUDAStream> stream = std::nullopt) {
    if (stream)
      reset_stream(*stream);
  }

  void reset_stream(CUDAStream stream) {
    reset();
    CUDAStreamGuardOpaque *guard = nullptr;
    ::tensorlift::stable::check(
        aoti_torch_create_cuda_stream_guard(stream.stream(), stream.device_index(), &guard));
    guard_.reset(guard);
  }
  void reset() { guard_.reset(); }

private:
  // Only PyTorch's guard restores the same stream. One that is set again counts as external.
  struct Restore {
    void operator()(CUDAStreamGuardOpaque *guard) const {
      aoti_torch_delete_cuda_stream_guard(guard);
    }
  };
  std::unique_ptr<CUDAStreamGuardOpaque, Restore> guard_;
};

class CUDAStreamGuard : private OptionalCUDAStreamGuard {
public:
  explicit CUDAStreamGuard(CUDAStream stream) : OptionalCUDAStreamGuard(stream) {}
  using OptionalCUDAStreamGuard::reset_stream;
};

} // namespace stable_abi
} // namespace c10::cuda
