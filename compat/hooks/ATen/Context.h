// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <ATen/Context.h>

// It used to announce this class. <tensorlift/legacy/thc_state.h> explains the tag.
#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus) && !defined(TENSORLIFT_ANALYSIS) &&       \
    !defined(TENSORLIFT_NO_LEGACY) && !defined(THCState)
struct __attribute__((abi_tag("thc"))) THCState;
#endif
