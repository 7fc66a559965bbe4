// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <cub/cub.cuh>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/cub_iterators.h>
#endif
