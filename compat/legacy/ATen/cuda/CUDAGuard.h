#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/cuda/CUDAGuard.h> is gone: use <c10/cuda/CUDAGuard.h> [aten/cuda-guard-header]"
#endif

#include <c10/cuda/CUDAGuard.h>
