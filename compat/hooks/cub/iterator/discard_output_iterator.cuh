// See <tensorlift/hooks.h>.
#pragma GCC system_header

#if __has_include_next(<cub/iterator/discard_output_iterator.cuh>)
#include_next <cub/iterator/discard_output_iterator.cuh>
#else
#include <tensorlift/legacy/old_cuda_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<cub/iterator/discard_output_iterator.cuh> is gone: use <thrust/iterator/discard_iterator.h> [cuda/cub-discard-iterator-header]"
#endif
#include <cub/config.cuh>
#include <tensorlift/legacy/cub_iterators.h>
#endif
