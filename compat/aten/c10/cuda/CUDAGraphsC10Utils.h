// Whether a stream is being captured into a graph.
#pragma once

#include <c10/cuda/CUDAStream.h>

namespace c10::cuda {
inline namespace TENSORLIFT_ATEN_BACK_END {

enum class CaptureStatus : uint8_t {
  None = cudaStreamCaptureStatusNone,
  Active = cudaStreamCaptureStatusActive,
  Invalidated = cudaStreamCaptureStatusInvalidated
};

inline CaptureStatus currentStreamCaptureStatusMayInitCtx() {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  C10_CUDA_CHECK(cudaStreamIsCapturing(getCurrentCUDAStream(), &status));
  return static_cast<CaptureStatus>(status);
}
inline CaptureStatus currentStreamCaptureStatus() { return currentStreamCaptureStatusMayInitCtx(); }

/// Sets this thread's mode of capture until the end of the scope.
class CUDAStreamCaptureModeGuard {
public:
  CUDAStreamCaptureModeGuard(cudaStreamCaptureMode mode) : other_(mode) {
    C10_CUDA_CHECK(cudaThreadExchangeStreamCaptureMode(&other_));
  }
  C10_DISABLE_COPY_AND_ASSIGN(CUDAStreamCaptureModeGuard);
  ~CUDAStreamCaptureModeGuard() { cudaThreadExchangeStreamCaptureMode(&other_); }

private:
  cudaStreamCaptureMode other_;
};

} // namespace TENSORLIFT_ATEN_BACK_END
} // namespace c10::cuda
