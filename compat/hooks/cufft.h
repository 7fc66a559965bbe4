// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <cufft.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/cufft.h>
#endif
