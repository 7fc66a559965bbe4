#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<ATen/CUDAGeneratorImpl.h> is gone: use <ATen/cuda/CUDAGeneratorImpl.h> [aten/cuda-generator-impl-header]"
#endif

#include <ATen/cuda/CUDAGeneratorImpl.h>
