// CUDA errors and the current GPU.
#pragma once

#include <tensorlift/core/DeviceGuard.h>

#include <cuda_runtime_api.h>

namespace tensorlift::cuda {

/// A failed CUDA call. Running out of memory throws `OutOfMemoryError` instead.
class CUDAError : public Error {
public:
  CUDAError(cudaError_t code, const std::string &message) : Error(message), code_(code) {}
  cudaError_t code() const { return code_; }

private:
  cudaError_t code_;
};

namespace detail {
[[noreturn]] void throwError(cudaError_t code, const char *call);
} // namespace detail

/// Zero if there is no GPU or no driver.
DeviceIndex device_count() noexcept;
inline bool is_available() { return device_count() > 0; }
DeviceIndex current_device();
void set_device(DeviceIndex index);
void device_synchronize();

/// Makes a GPU current until the end of the scope.
class CUDAGuard : public DeviceGuard {
public:
  explicit CUDAGuard(std::optional<Device> device = std::nullopt) {
    if (device)
      set_device(*device);
  }
  explicit CUDAGuard(int64_t index) { set_index(index); }

  void set_index(int64_t index) { reset_device(Device(kCUDA, index)); }
  void set_device(Device device) {
    TENSORLIFT_CHECK_VALUE(device.is_cuda(), "a CUDA guard was given the device ", device);
    reset_device(device);
  }
};

using OptionalCUDAGuard = CUDAGuard;

} // namespace tensorlift::cuda

/// Throws unless a call to the CUDA runtime succeeds.
#define TENSORLIFT_CUDA_CHECK(...)                                                                 \
  do {                                                                                             \
    const cudaError_t tensorliftStatus = (__VA_ARGS__);                                            \
    if (TENSORLIFT_UNLIKELY(tensorliftStatus != cudaSuccess))                                      \
      ::tensorlift::cuda::detail::throwError(tensorliftStatus,                                     \
                                             #__VA_ARGS__ " at " TENSORLIFT_HERE);                 \
  } while (false)

/// Goes directly after a `<<<...>>>` launch.
#define TENSORLIFT_CUDA_KERNEL_LAUNCH_CHECK() TENSORLIFT_CUDA_CHECK(cudaGetLastError())
