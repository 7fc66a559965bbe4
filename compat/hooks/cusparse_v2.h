// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <cusparse_v2.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/cusparse.h>
#endif
