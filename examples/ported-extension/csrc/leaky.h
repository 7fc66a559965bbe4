#pragma once

#include <ATen/ATen.h>

#define CHECK_MATRIX(x) TORCH_CHECK(x.dim() == 2, #x " must be a matrix")

at::Tensor leaky_cuda(const at::Tensor &input, double slope);
