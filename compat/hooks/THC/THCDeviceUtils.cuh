// See <tensorlift/hooks.h>.
#pragma GCC system_header

// Some CUDA builds of PyTorch still have this header, without the division.
#include_next <THC/THCDeviceUtils.cuh>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/thc_division.h>
#endif
