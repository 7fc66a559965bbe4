// The current GPU. These headers are all inline, so that the library needs no CUDA to build.
#pragma once

#include <c10/core/Device.h>
#include <c10/cuda/CUDAException.h>
#include <tensorlift/stable/cuda_shim.h>

#include <memory>
#include <optional>

namespace c10::cuda {
inline namespace stable_abi {

/// Zero if there is no GPU or no driver.
inline DeviceIndex device_count() noexcept {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess)
    return static_cast<DeviceIndex>(count);
  C10_CUDA_CLEAR_ERROR();
  return 0;
}

inline DeviceIndex device_count_ensure_non_zero() {
  const DeviceIndex count = device_count();
  TORCH_CHECK(count > 0, "No CUDA GPUs are available")
  return count;
}

/// PyTorch is asked, since it puts off telling CUDA of a GPU that has no context yet.
inline DeviceIndex current_device() {
  int32_t index = 0;
  ::tensorlift::stable::check(aoti_torch_get_current_device_index(&index));
  return static_cast<DeviceIndex>(index);
}

inline void set_device(DeviceIndex index) {
  C10_CUDA_CHECK(cudaSetDevice(index));
  // Only a guard cancels a switch that PyTorch has put off, so one is left open.
  if (CUDAGuardOpaque *guard = nullptr; current_device() != index)
    ::tensorlift::stable::check(aoti_torch_create_cuda_guard(index, &guard));
}

// These return CUDA's status, as PyTorch's do.

inline cudaError_t GetDeviceCount(int *count) { return cudaGetDeviceCount(count); }
inline cudaError_t GetDevice(DeviceIndex *index) {
  *index = current_device();
  return cudaSuccess;
}
inline cudaError_t SetDevice(DeviceIndex index) {
  const cudaError_t status = cudaSetDevice(index);
  if (status == cudaSuccess)
    set_device(index);
  return status;
}
/// PyTorch's would put off making a context for the GPU.
inline cudaError_t MaybeSetDevice(DeviceIndex index) { return SetDevice(index); }

/// Returns the GPU that was current.
inline DeviceIndex ExchangeDevice(DeviceIndex index) {
  const DeviceIndex before = current_device();
  set_device(index);
  return before;
}
inline DeviceIndex MaybeExchangeDevice(DeviceIndex index) { return ExchangeDevice(index); }

/// Makes a GPU current until the end of the scope, if it is given one.
class OptionalCUDAGuard {
public:
  OptionalCUDAGuard() = default;
  explicit OptionalCUDAGuard(std::optional<Device> device) {
    if (device)
      set_device(*device);
  }
  explicit OptionalCUDAGuard(std::optional<DeviceIndex> index) {
    if (index)
      set_index(*index);
  }

  /// Switches again. The GPU restored at the end is still the one from before the guard.
  void set_index(DeviceIndex index) {
    if (guard_)
      return ::tensorlift::stable::check(aoti_torch_cuda_guard_set_index(guard_.get(), index));
    CUDAGuardOpaque *guard = nullptr;
    ::tensorlift::stable::check(aoti_torch_create_cuda_guard(index, &guard));
    guard_.reset(guard);
  }
  void set_device(Device device) {
    TORCH_CHECK(device.is_cuda(), "a CUDA guard was given the device ", device)
    set_index(device.index());
  }
  void reset_device(Device device) { set_device(device); }
  void reset() { guard_.reset(); }

private:
  struct Restore {
    void operator()(CUDAGuardOpaque *guard) const { aoti_torch_delete_cuda_guard(guard); }
  };
  std::unique_ptr<CUDAGuardOpaque, Restore> guard_;
};

class CUDAGuard : private OptionalCUDAGuard {
public:
  explicit CUDAGuard(DeviceIndex index) { set_index(index); }
  explicit CUDAGuard(Device device) { set_device(device); }

  using OptionalCUDAGuard::reset_device;
  using OptionalCUDAGuard::set_device;
  using OptionalCUDAGuard::set_index;
};

inline void device_synchronize() {
  const CUDAGuard guard(current_device());
  C10_CUDA_CHECK(cudaDeviceSynchronize());
}

inline void stream_synchronize(cudaStream_t stream) {
  C10_CUDA_CHECK(cudaStreamSynchronize(stream));
}

inline void memcpy_and_sync(void *to, const void *from, int64_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  C10_CUDA_CHECK(cudaMemcpyAsync(to, from, bytes, kind, stream));
  stream_synchronize(stream);
}

} // namespace stable_abi
} // namespace c10::cuda
