// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <THC/THCAtomics.cuh>

// It used to start with all of THC.
#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus) && !defined(TENSORLIFT_ANALYSIS) &&       \
    !defined(TENSORLIFT_NO_LEGACY)
#include <tensorlift/legacy/thc.h>
#endif
