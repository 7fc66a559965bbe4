#pragma once

#include <ATen/Context.h>
#include <ATen/cuda/Exceptions.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/util/Logging.h>

#include <cuda_runtime.h>

#include <map>
#include <mutex>

namespace at::cuda {
inline namespace TENSORLIFT_ATEN_BACK_END {

inline int64_t getNumGPUs() { return device_count(); }
inline bool is_available() { return device_count() > 0; }
inline Allocator *getCUDADeviceAllocator() { return CUDACachingAllocator::get(); }

inline cudaDeviceProp *getDeviceProperties(DeviceIndex index) {
  static std::mutex mutex;
  static std::map<DeviceIndex, cudaDeviceProp> known;
  index = index == -1 ? current_device() : index;
  const std::lock_guard<std::mutex> lock(mutex);
  if (known.count(index) == 0) {
    cudaDeviceProp properties;
    AT_CUDA_CHECK(cudaGetDeviceProperties(&properties, index));
    known[index] = properties;
  }
  return &known[index];
}

inline cudaDeviceProp *getCurrentDeviceProperties() { return getDeviceProperties(-1); }
inline int warp_size() { return getCurrentDeviceProperties()->warpSize; }

inline bool canDeviceAccessPeer(DeviceIndex index, DeviceIndex peer) {
  int can = 0;
  AT_CUDA_CHECK(cudaDeviceCanAccessPeer(&can, index == -1 ? current_device() : index, peer));
  return can != 0;
}

/// This thread's handle for the current GPU, set to the current stream. It is never destroyed,
/// since CUDA may be gone by the time that a thread ends.
template <typename Handle, typename Create, typename SetStream>
Handle currentHandle(Create create, SetStream setStream) {
  thread_local std::map<DeviceIndex, Handle> handles;
  const CUDAStream stream = getCurrentCUDAStream();
  Handle &handle = handles[stream.device_index()];
  if (!handle)
    create(&handle);
  setStream(handle, stream.stream());
  return handle;
}

inline cublasHandle_t getCurrentCUDABlasHandle() {
#ifdef TENSORLIFT_STABLE_ABI
  // PyTorch's own, which has its workspace and its TF32 setting.
  void *handle = nullptr;
  ::tensorlift::stable::check(torch_get_current_cuda_blas_handle(&handle));
  return static_cast<cublasHandle_t>(handle);
#else
  return currentHandle<cublasHandle_t>(
      [](auto *handle) { TORCH_CUDABLAS_CHECK(cublasCreate(handle)); },
      [](auto handle, auto stream) { TORCH_CUDABLAS_CHECK(cublasSetStream(handle, stream)); });
#endif
}

#if __has_include(<cublasLt.h>)
/// A cuBLAS handle is also one of cuBLASLt's.
inline cublasLtHandle_t getCurrentCUDABlasLtHandle() {
  return reinterpret_cast<cublasLtHandle_t>(getCurrentCUDABlasHandle());
}
#endif

inline cusparseHandle_t getCurrentCUDASparseHandle() {
  return currentHandle<cusparseHandle_t>(
      [](auto *handle) { TORCH_CUDASPARSE_CHECK(cusparseCreate(handle)); },
      [](auto handle, auto stream) { TORCH_CUDASPARSE_CHECK(cusparseSetStream(handle, stream)); });
}

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace at::cuda
