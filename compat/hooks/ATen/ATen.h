// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <ATen/ATen.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/factories.h>
#endif
