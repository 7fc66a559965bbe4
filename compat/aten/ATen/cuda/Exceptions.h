#pragma once

#include <c10/cuda/CUDAException.h>

#include <cublas_v2.h>
#include <cusparse.h>

// Much code relies on PyTorch to bring these in.
#if __has_include(<cublasLt.h>)
#include <cublasLt.h>
#endif
#if __has_include(<cusolverDn.h>) && !defined(TENSORLIFT_LEAN_HEADERS)
#include <cusolverDn.h>
#endif

#define TENSORLIFT_ATEN_CHECK_STATUS(success, ...)                                                 \
  do {                                                                                             \
    const auto tensorliftStatus = (__VA_ARGS__);                                                   \
    TORCH_CHECK(tensorliftStatus == (success), "CUDA error: status ",                              \
                static_cast<int>(tensorliftStatus), " when calling `" #__VA_ARGS__ "`")            \
  } while (false)

#define AT_CUDA_CHECK(...) C10_CUDA_CHECK(__VA_ARGS__)
#define TORCH_CUDABLAS_CHECK(...) TENSORLIFT_ATEN_CHECK_STATUS(CUBLAS_STATUS_SUCCESS, __VA_ARGS__)
#define AT_CUDA_DRIVER_CHECK(...) TENSORLIFT_ATEN_CHECK_STATUS(CUDA_SUCCESS, __VA_ARGS__)
#define TORCH_CUSOLVER_CHECK(...) TENSORLIFT_ATEN_CHECK_STATUS(CUSOLVER_STATUS_SUCCESS, __VA_ARGS__)
#define TORCH_CUDASPARSE_CHECK(...)                                                                \
  TENSORLIFT_ATEN_CHECK_STATUS(CUSPARSE_STATUS_SUCCESS, __VA_ARGS__)
