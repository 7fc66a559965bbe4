// Compiler attributes that the other headers share.
#pragma once

#if defined(__CUDACC__) || defined(__HIPCC__)
#define TENSORLIFT_HOST_DEVICE __host__ __device__
#else
#define TENSORLIFT_HOST_DEVICE
#endif

#define TENSORLIFT_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#define TENSORLIFT_COLD __attribute__((cold, noinline))

#if defined(__SANITIZE_ADDRESS__)
#define TENSORLIFT_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TENSORLIFT_ADDRESS_SANITIZER
#endif
#endif
