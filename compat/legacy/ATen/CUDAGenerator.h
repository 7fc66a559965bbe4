#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<ATen/CUDAGenerator.h> is gone: use <ATen/cuda/CUDAGeneratorImpl.h> [aten/cuda-generator-header]"
#endif

#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <tensorlift/legacy/deprecation.h>

namespace at {
using CUDAGenerator
    TENSORLIFT_OLD_NAME("use at::CUDAGeneratorImpl [aten/cuda-generator]") = CUDAGeneratorImpl;
} // namespace at
