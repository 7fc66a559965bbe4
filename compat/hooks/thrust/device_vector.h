// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <thrust/device_vector.h>

// It used to bring in most algorithms.
#if defined(TENSORLIFT_LEGACY_H) && defined(__CUDACC__) && !defined(TENSORLIFT_ANALYSIS) &&        \
    !defined(TENSORLIFT_NO_LEGACY)
#include <thrust/count.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/pair.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/tuple.h>
#include <thrust/unique.h>
#endif
