// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<texture_fetch_functions.h>)
#include_next <texture_fetch_functions.h>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<texture_fetch_functions.h> is gone: use <cuda_runtime.h> [cuda/texture-fetch-header]"
#endif
#include <cuda_runtime.h>
#endif
