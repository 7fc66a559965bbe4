// Code includes this for cuBLAS and its checks. The wrappers in `at::cuda::blas` need PyTorch.
#pragma once

#include <ATen/OpMathType.h>
#include <ATen/cuda/CUDAContext.h>
