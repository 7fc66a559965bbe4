// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<math_functions.hpp>)
#include_next <math_functions.hpp>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<math_functions.hpp> is gone: use <cuda_runtime.h> [cuda/math-functions-header]"
#endif
#include <cuda_runtime.h>
#endif
