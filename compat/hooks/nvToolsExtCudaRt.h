// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<nvToolsExtCudaRt.h>)
#include_next <nvToolsExtCudaRt.h>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<nvToolsExtCudaRt.h> is gone: use <nvtx3/nvToolsExtCudaRt.h> [cuda/nvtx-runtime-header]"
#endif
#include <nvtx3/nvToolsExtCudaRt.h>
#endif
