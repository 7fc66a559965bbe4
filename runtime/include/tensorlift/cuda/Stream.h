#pragma once

#include <tensorlift/cuda/Device.h>

namespace tensorlift::cuda {

/// A stream and its GPU. It owns nothing, and converts to `cudaStream_t` for a launch.
class CUDAStream {
public:
  CUDAStream(cudaStream_t stream, DeviceIndex index) : stream_(stream), index_(index) {}

  cudaStream_t stream() const { return stream_; }
  operator cudaStream_t() const { return stream_; }
  DeviceIndex device_index() const { return index_; }
  Device device() const { return {kCUDA, index_}; }

  /// Whether all the work queued so far is done.
  bool query() const;
  void synchronize() const;
  /// Makes later work here follow what is now queued on `other`, without blocking the host.
  void wait_stream(const CUDAStream &other) const;

  friend bool operator==(const CUDAStream &a, const CUDAStream &b) {
    return a.stream_ == b.stream_ && a.index_ == b.index_;
  }
  friend bool operator!=(const CUDAStream &a, const CUDAStream &b) { return !(a == b); }

private:
  cudaStream_t stream_;
  DeviceIndex index_;
};

// An index of -1 means the current GPU.

/// Where this thread's allocations, copies and fills go, and where its kernels should.
CUDAStream getCurrentCUDAStream(DeviceIndex index = -1);
void setCurrentCUDAStream(CUDAStream stream);
CUDAStream getDefaultCUDAStream(DeviceIndex index = -1);
/// The next of a few non-blocking streams that last as long as the process.
CUDAStream getStreamFromPool(bool isHighPriority = false, DeviceIndex index = -1);
/// `stream` must outlive the tensors allocated while it is current, which are freed on it.
CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex index);

/// Makes a stream and its GPU current until the end of the scope.
class CUDAStreamGuard {
public:
  explicit CUDAStreamGuard(CUDAStream stream)
      : device_(stream.device()), current_(currentStreamHandle(stream.device())),
        original_(std::exchange(current_, stream.stream())) {}
  ~CUDAStreamGuard() { current_ = original_; }

private:
  CUDAGuard device_;
  StreamHandle &current_;
  StreamHandle original_;
};

} // namespace tensorlift::cuda
