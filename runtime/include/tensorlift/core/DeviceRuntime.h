// What the core needs from a kind of device. The CUDA component is one implementation.
#pragma once

#include <tensorlift/core/Storage.h>
#include <tensorlift/scalar/ScalarType.h>
#include <tensorlift/support/DimVector.h>

namespace tensorlift {

/// A copy reduced to its loops, innermost first. There is at least one loop and none is empty.
/// Strides count bytes, and those of the destination are positive.
struct CopyPlan {
  char *dst;
  const char *src;
  ScalarType dstType;
  ScalarType srcType;
  DimVector sizes;
  DimVector dstStrides;
  DimVector srcStrides;
};

/// A position in a storage.
struct ByteRef {
  const StorageImpl &storage;
  char *address;
};

/// A `cudaStream_t` or its like. Null is the default stream.
using StreamHandle = void *;

/// Work goes to the current stream of the device concerned.
class DeviceRuntime {
public:
  virtual ~DeviceRuntime() = default;

  virtual DeviceIndex currentDevice() = 0;
  virtual void setDevice(DeviceIndex index) = 0;
  /// Ends a guard. Unlike `setDevice`, this is no sign that the device will be used.
  virtual void restoreDevice(DeviceIndex index) { setDevice(index); }
  virtual DeviceIndex deviceOf(const void *address) = 0;

  virtual Allocator *allocator() = 0;
  virtual Allocator *pinnedAllocator() = 0;
  virtual bool isPinned(const void *hostAddress) = 0;

  /// Copies and casts within the current device.
  virtual void copy(const CopyPlan &plan) = 0;
  /// Like `copy`, but the source is one element in host memory, of the destination's type.
  virtual void fill(const CopyPlan &plan) = 0;
  /// Copies bytes to, from or between devices. The host's side is finished on return, unless
  /// `nonBlocking` allows otherwise.
  virtual void transfer(ByteRef dst, ByteRef src, size_t nbytes, bool nonBlocking) = 0;
  /// Makes later work on `waiter` follow what is now queued on `producer`.
  virtual void waitStream(DeviceIndex index, StreamHandle waiter, StreamHandle producer) = 0;
  /// Blocks until `stream` is done. Only a device with streams needs it.
  virtual void synchronizeStream(DeviceIndex /*index*/, StreamHandle /*stream*/) {
    TENSORLIFT_THROW(NotImplementedError, "this DeviceRuntime must override synchronizeStream");
  }
  /// Keeps `memory` from being reused until `stream` is done with it. Only an allocator that frees
  /// in the order of a stream needs it.
  virtual void recordStream(const DataPtr & /*memory*/, StreamHandle /*stream*/) {}
};

/// `runtime` must outlive every tensor on such a device. Null removes it.
void setDeviceRuntime(DeviceType type, DeviceRuntime *runtime);
/// Null if there is none.
DeviceRuntime *findDeviceRuntime(DeviceType type);
/// Throws, saying what to link, if there is none.
DeviceRuntime &getDeviceRuntime(DeviceType type);

/// The form in which tensors report a device: the CPU has no index, and all others have one.
Device resolveDevice(Device device);

/// This thread's current stream on a GPU. It lives here, not in the CUDA component, so that the
/// Python caster can adopt its caller's stream without linking CUDA.
StreamHandle &currentStreamHandle(Device device);

} // namespace tensorlift
