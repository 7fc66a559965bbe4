#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<THC/THCBlas.h> is gone: use <ATen/cuda/CUDAContext.h> [thc/blas-header]"
#endif

#include <tensorlift/legacy/thc_blas.h>
