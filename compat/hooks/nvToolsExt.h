// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<nvToolsExt.h>)
#include_next <nvToolsExt.h>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<nvToolsExt.h> is gone: use <nvtx3/nvToolsExt.h> [cuda/nvtx-header]"
#endif
#include <nvtx3/nvToolsExt.h>
#endif
