/* See <tensorlift/hooks.h>. C files include this one too. */
#pragma GCC system_header

#include_next <ATen/dlpack.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/dlpack.h>
#endif
