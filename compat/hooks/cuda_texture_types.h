// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<cuda_texture_types.h>)
#include_next <cuda_texture_types.h>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<cuda_texture_types.h> is gone: use <cuda_runtime.h> [cuda/texture-types-header]"
#endif
#include <cuda_runtime.h>
#endif
