// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<nvToolsExtCuda.h>)
#include_next <nvToolsExtCuda.h>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<nvToolsExtCuda.h> is gone: use <nvtx3/nvToolsExtCuda.h> [cuda/nvtx-cuda-header]"
#endif
#include <nvtx3/nvToolsExtCuda.h>
#endif
