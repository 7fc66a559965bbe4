// What nvcc declares for every CUDA file and Clang does not: its own macros, under the names that
// the project's text is given for the parse, and `min` and `max` in host code.
#pragma once
#pragma clang system_header

// Clang's wrapper has read <stdint.h>, which nvcc does not. Its guard now tells if the code does
// too.
#undef _STDINT_H
#undef __CLANG_STDINT_H

// Clang's wrapper gives it no value, and code has `#if __CUDACC__`.
#undef __CUDACC__
#define __CUDACC__ 1

#define __TLCC__ 1
#ifdef CUDA_VERSION
#define __TLCCCC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __TLCCCC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#else
#define __TLCCCC_VER_MAJOR__ 12
#define __TLCCCC_VER_MINOR__ 0
#endif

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
