// PyTorch's streams.
#pragma once

#include <c10/core/Stream.h>
#include <c10/cuda/CUDAFunctions.h>

namespace c10::cuda {
inline namespace stable_abi {

/// A stream and its GPU. It owns nothing, and converts to `cudaStream_t` for a launch.
class CUDAStream {
public:
  /// Here and below, an index of -1 means the current GPU.
  CUDAStream(cudaStream_t stream, DeviceIndex index)
      : stream_(stream), index_(index == -1 ? current_device() : index) {}
  explicit CUDAStream(Stream stream)
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      : CUDAStream(reinterpret_cast<cudaStream_t>(stream.id()), stream.device_index()) {
    TORCH_CHECK(stream.device_type() == kCUDA, stream, " is not a CUDA stream");
  }

  Stream unwrap() const { return {stream_, device()}; }
  operator Stream() const { return unwrap(); }
  StreamId id() const { return unwrap().id(); }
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
  int priority() const {
    const CUDAGuard guard(index_);
    int priority = 0;
    C10_CUDA_CHECK(cudaStreamGetPriority(stream_, &priority));
    return priority;
  }

  friend std::ostream &operator<<(std::ostream &out, const CUDAStream &stream) {
    return out << stream.unwrap();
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

/// As in CUDA, a lower number is a higher priority.
inline CUDAStream getStreamFromPool(int priority, DeviceIndex index = -1) {
  return getStreamFromPool(priority < 0, index);
}

inline CUDAStream getDefaultCUDAStream(DeviceIndex index = -1) { return {nullptr, index}; }

inline CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex index) {
  return {stream, index};
}

/// Makes a stream and its GPU current until the end of the scope, if it is given one.
class OptionalCUDAStreamGuard {
public:
  OptionalCUDAStreamGuard() = default;
  explicit OptionalCUDAStreamGuard(Stream stream) { reset_stream(stream); }
  explicit OptionalCUDAStreamGuard(const CUDAStream &stream) { reset_stream(stream); }
  explicit OptionalCUDAStreamGuard(std::optional<Stream> stream) {
    if (stream)
      reset_stream(*stream);
  }

  void reset_stream(Stream target) {
    const CUDAStream stream(target);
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
  explicit CUDAStreamGuard(Stream stream) : OptionalCUDAStreamGuard(stream) {}
  using OptionalCUDAStreamGuard::reset_stream;
};

/// Makes each stream the current one of its GPU until the end of the scope. The current GPU stays.
class CUDAMultiStreamGuard {
public:
  explicit CUDAMultiStreamGuard(ArrayRef<CUDAStream> streams) {
    const DeviceIndex current = current_device();
    for (const CUDAStream &stream : streams)
      guards_.emplace_back(stream);
    device_.set_index(current);
  }
  C10_DISABLE_COPY_AND_ASSIGN(CUDAMultiStreamGuard);
  ~CUDAMultiStreamGuard() {
    device_.reset();
    while (!guards_.empty())
      guards_.pop_back();
  }

private:
  std::vector<OptionalCUDAStreamGuard> guards_;
  OptionalCUDAGuard device_;
};

} // namespace stable_abi
} // namespace c10::cuda

template <>
struct std::hash<c10::cuda::CUDAStream> {
  size_t operator()(const c10::cuda::CUDAStream &stream) const noexcept {
    return stream.id() + stream.device_index();
  }
};
