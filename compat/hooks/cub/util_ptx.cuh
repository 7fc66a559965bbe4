// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <cub/util_ptx.cuh>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/cub.h>
#endif
