#pragma once

#include <c10/core/TensorOptions.h>

namespace c10 {
inline namespace stable_abi {

using StreamId = int64_t;

/// A `CUDAStream`, for code that does not include CUDA's headers.
class Stream {
public:
  enum Default : uint8_t { DEFAULT };

  explicit Stream(Default, Device device) : device_(device) {}
  /// From a `cudaStream_t`. The numbers that PyTorch gives its own streams mean nothing here.
  Stream(void *handle, Device device) : device_(device), id_(reinterpret_cast<StreamId>(handle)) {}

  Device device() const { return device_; }
  DeviceType device_type() const { return device_.type(); }
  DeviceIndex device_index() const { return device_.index(); }
  /// The address in its `cudaStream_t`. PyTorch takes that for the id of an external stream.
  StreamId id() const { return id_; }

  /// Makes later work on this stream wait for the event.
  template <class Event>
  void wait(const Event &event) const {
    event.block(*this);
  }

  bool operator==(const Stream &other) const {
    return device_ == other.device_ && id_ == other.id_;
  }
  bool operator!=(const Stream &other) const { return !(*this == other); }
  friend std::ostream &operator<<(std::ostream &out, const Stream &stream) {
    return out << "stream " << stream.id_ << " on device " << stream.device_;
  }

private:
  Device device_;
  StreamId id_ = 0;
};

} // namespace stable_abi
} // namespace c10
