// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <c10/util/Logging.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/comparisons.h>
#endif
