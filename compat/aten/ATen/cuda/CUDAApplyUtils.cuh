// Old kernels include this for the atomics and the division. CUDA_tensor_apply2 needs PyTorch.
#pragma once

#include <ATen/ceil_div.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
