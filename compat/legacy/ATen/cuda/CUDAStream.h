#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/cuda/CUDAStream.h> is gone: use <c10/cuda/CUDAStream.h> [aten/cuda-stream-header]"
#endif

#include <c10/cuda/CUDAStream.h>
