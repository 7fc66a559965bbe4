// THC's checks of CUDA results. Unlike their replacements, they are expressions.
#pragma once

#include "th_errors.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>

namespace tensorlift {
namespace legacy {

inline void checkCuda(cudaError_t error, const char *file, int line) {
  if (error != cudaSuccess)
    throwFormatted(file, line, "", "cuda runtime error (%d) : %s", error,
                   cudaGetErrorString(error));
}

inline void warnOfCuda(cudaError_t error, const char *file, int line) {
  if (error != cudaSuccess)
    std::fprintf(stderr, "cuda runtime error (%d) : %s at %s:%d\n", error,
                 cudaGetErrorString(error), file, line);
}

inline void checkCublas(cublasStatus_t status, const char *file, int line) {
  if (status != CUBLAS_STATUS_SUCCESS)
    throwFormatted(file, line, "", "cublas runtime error (%d)", status);
}

} // namespace legacy
} // namespace tensorlift

#ifndef THCudaCheck
#define THCudaCheck(...)                                                                           \
  TENSORLIFT_OLD_MACRO("use C10_CUDA_CHECK [thc/cuda-check]")::tensorlift::legacy::checkCuda(      \
      (__VA_ARGS__), __FILE__, __LINE__)
#endif

#ifndef THCudaCheckWarn
#define THCudaCheckWarn(...)                                                                       \
  TENSORLIFT_OLD_MACRO("use C10_CUDA_CHECK_WARN [thc/cuda-check-warn]")::tensorlift::legacy::      \
      warnOfCuda((__VA_ARGS__), __FILE__, __LINE__)
#endif

#ifndef THCublasCheck
#define THCublasCheck(...)                                                                         \
  TENSORLIFT_OLD_MACRO("use TORCH_CUDABLAS_CHECK [thc/cublas-check]")::tensorlift::legacy::        \
      checkCublas((__VA_ARGS__), __FILE__, __LINE__)
#endif

#ifndef THCAssertSameGPU
#define THCAssertSameGPU(same)                                                                     \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK(a.device() == b.device()) [thc/assert-same-gpu]")          \
  if (!(same))                                                                                     \
  ::tensorlift::legacy::throwFormatted(__FILE__, __LINE__, "",                                     \
                                       "arguments are located on different GPUs")
#endif
