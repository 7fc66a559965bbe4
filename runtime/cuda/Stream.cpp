// Errors, devices and streams.
#include "Internal.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace tensorlift::cuda {
namespace {

DeviceIndex resolve(DeviceIndex index) { return resolveDevice(Device(kCUDA, index)).index(); }

} // namespace

void detail::throwError(cudaError_t code, const char *call) {
  // Clear it, or the next launch check would report this error again.
  static_cast<void>(cudaGetLastError());
  const bool noGpu = code == cudaErrorNoDevice || code == cudaErrorInsufficientDriver ||
                     code == cudaErrorStubLibrary;
  const std::string message =
      str(noGpu ? "no usable CUDA GPU: " : "CUDA error: ", cudaGetErrorString(code), " (",
          cudaGetErrorName(code), " from ", call, ")");
  if (code == cudaErrorMemoryAllocation)
    throw OutOfMemoryError(message);
  throw CUDAError(code, message);
}

DeviceIndex device_count() noexcept {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess)
    return static_cast<DeviceIndex>(std::min(count, kMaxDevices - 1));
  static_cast<void>(cudaGetLastError());
  return 0;
}

DeviceIndex current_device() {
  int index = 0;
  TENSORLIFT_CUDA_CHECK(cudaGetDevice(&index));
  return Device(kCUDA, index).index();
}

void set_device(DeviceIndex index) {
  if (index == current_device())
    return;
  TENSORLIFT_CHECK_VALUE(index >= 0 && index < device_count(), "there is no GPU ", int{index},
                         "; this process sees ", int{device_count()});
  TENSORLIFT_CUDA_CHECK(cudaSetDevice(index));
}

void device_synchronize() { TENSORLIFT_CUDA_CHECK(cudaDeviceSynchronize()); }

// The default stream is that of whichever GPU is current, so each use of a stream has a guard.

detail::Event::Event(const CUDAStream &stream) {
  const CUDAGuard guard(stream.device());
  cudaEvent_t event = nullptr;
  TENSORLIFT_CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  event_.reset(event);
  TENSORLIFT_CUDA_CHECK(cudaEventRecord(event, stream));
}

bool CUDAStream::query() const {
  const CUDAGuard guard(device());
  const cudaError_t status = cudaStreamQuery(stream_);
  if (status != cudaErrorNotReady)
    TENSORLIFT_CUDA_CHECK(status);
  return status == cudaSuccess;
}

void CUDAStream::synchronize() const {
  const CUDAGuard guard(device());
  TENSORLIFT_CUDA_CHECK(cudaStreamSynchronize(stream_));
}

void CUDAStream::wait_stream(const CUDAStream &other) const {
  if (other == *this)
    return;
  const detail::Event queued(other);
  const CUDAGuard guard(device());
  TENSORLIFT_CUDA_CHECK(cudaStreamWaitEvent(stream_, queued.get()));
}

CUDAStream getCurrentCUDAStream(DeviceIndex index) {
  index = resolve(index);
  return {static_cast<cudaStream_t>(currentStreamHandle({kCUDA, index})), index};
}

void setCurrentCUDAStream(CUDAStream stream) {
  currentStreamHandle(stream.device()) = stream.stream();
}

CUDAStream getDefaultCUDAStream(DeviceIndex index) { return {nullptr, resolve(index)}; }

CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex index) {
  return {stream, resolve(index)};
}

CUDAStream getStreamFromPool(bool isHighPriority, DeviceIndex index) {
  struct Pool {
    std::array<cudaStream_t, 32> streams{};
    size_t taken = 0;
  };
  static std::mutex mutex;
  static auto &pools = *new std::map<std::pair<DeviceIndex, bool>, Pool>;

  index = resolve(index);
  const std::lock_guard lock(mutex);
  Pool &pool = pools[{index, isHighPriority}];
  cudaStream_t &stream = pool.streams[pool.taken++ % pool.streams.size()];
  if (!stream) {
    const CUDAGuard guard(index);
    TENSORLIFT_CUDA_CHECK(
        cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, isHighPriority ? -1 : 0));
  }
  return {stream, index};
}

} // namespace tensorlift::cuda
