#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<ATen/cuda/CUDAMultiStreamGuard.h> is gone: use <c10/cuda/CUDAGuard.h> [aten/multi-stream-guard-header]"
#endif

#include <c10/cuda/CUDAGuard.h>
