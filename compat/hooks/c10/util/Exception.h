// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <c10/util/Exception.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/checks.h>
#endif
