// See <tensorlift/hooks.h>.
#pragma GCC system_header

#include_next <cuda_runtime_api.h>

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/cuda.h>
#endif
