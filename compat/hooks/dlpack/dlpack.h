/* See <tensorlift/hooks.h>. C files include this one too. */
#pragma GCC system_header

/* To __has_include, this file promises a dlpack.h. PyTorch has one too. */
#if __has_include_next(<dlpack/dlpack.h>)
#include_next <dlpack/dlpack.h>
#else
#include <ATen/dlpack.h>
#endif

#if defined(TENSORLIFT_LEGACY_H) && defined(__cplusplus)
#include <tensorlift/legacy/dlpack.h>
#endif
