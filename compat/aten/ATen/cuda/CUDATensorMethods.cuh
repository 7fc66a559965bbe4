#pragma once

#include <ATen/core/Tensor.h>

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#ifndef TENSORLIFT_NO_LEGACY
template <>
inline __half *at::Tensor::data<__half>() const {
  return reinterpret_cast<__half *>(data_ptr<at::Half>());
}
#endif
