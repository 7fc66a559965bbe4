// What nvcc declares for every CUDA file and Clang does not: `min` and `max` in host code.
#pragma once
#pragma clang system_header

#define TENSORLIFT_MIN_MAX(Result, A, B)                                                           \
  __host__ Result min(A, B);                                                                       \
  __host__ Result max(A, B);
#define TENSORLIFT_MIXED_MIN_MAX(Narrow, Wide)                                                     \
  TENSORLIFT_MIN_MAX(Narrow, Narrow, Narrow)                                                       \
  TENSORLIFT_MIN_MAX(Wide, Wide, Wide)                                                             \
  TENSORLIFT_MIN_MAX(Wide, Narrow, Wide)                                                           \
  TENSORLIFT_MIN_MAX(Wide, Wide, Narrow)

TENSORLIFT_MIXED_MIN_MAX(int, unsigned)
TENSORLIFT_MIXED_MIN_MAX(long, unsigned long)
TENSORLIFT_MIXED_MIN_MAX(long long, unsigned long long)
TENSORLIFT_MIXED_MIN_MAX(float, double)

#undef TENSORLIFT_MIXED_MIN_MAX
#undef TENSORLIFT_MIN_MAX
