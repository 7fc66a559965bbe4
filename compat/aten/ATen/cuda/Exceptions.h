#pragma once

#include <c10/cuda/CUDAException.h>

#include <cublas_v2.h>
#include <cusparse.h>

#define TENSORLIFT_ATEN_CHECK_STATUS(success, ...)                                                 \
  do {                                                                                             \
    const auto tensorliftStatus = (__VA_ARGS__);                                                   \
    TORCH_CHECK(tensorliftStatus == (success), "CUDA error: status ",                              \
                static_cast<int>(tensorliftStatus), " when calling `" #__VA_ARGS__ "`")            \
  } while (false)

#define AT_CUDA_CHECK(...) C10_CUDA_CHECK(__VA_ARGS__)
#define TORCH_CUDABLAS_CHECK(...) TENSORLIFT_ATEN_CHECK_STATUS(CUBLAS_STATUS_SUCCESS, __VA_ARGS__)
#define TORCH_CUDASPARSE_CHECK(...)                                                                \
  TENSORLIFT_ATEN_CHECK_STATUS(CUSPARSE_STATUS_SUCCESS, __VA_ARGS__)
