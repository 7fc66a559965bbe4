// Old kernels include this for what it includes. CUDA_tensor_apply2 needs PyTorch.
#pragma once

#include <ATen/cuda/ApplyGridUtils.cuh>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/detail/IndexUtils.cuh>
