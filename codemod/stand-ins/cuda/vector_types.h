// The execution-space keywords and the vector types.
#pragma once

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#endif
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(Bytes) __attribute__((aligned(Bytes)))

#define TENSORLIFT_VECTORS(Name, T)                                                                \
  typedef struct Name##2 { T x, y; }                                                               \
  Name##2;                                                                                         \
  typedef struct Name##3 { T x, y, z; }                                                            \
  Name##3;                                                                                         \
  typedef struct Name##4 { T x, y, z, w; }                                                         \
  Name##4;                                                                                         \
  __host__ __device__ Name##2 make_##Name##2(T, T);                                                \
  __host__ __device__ Name##3 make_##Name##3(T, T, T);                                             \
  __host__ __device__ Name##4 make_##Name##4(T, T, T, T);

TENSORLIFT_VECTORS(char, signed char)
TENSORLIFT_VECTORS(uchar, unsigned char)
TENSORLIFT_VECTORS(short, short)
TENSORLIFT_VECTORS(ushort, unsigned short)
TENSORLIFT_VECTORS(int, int)
TENSORLIFT_VECTORS(uint, unsigned)
TENSORLIFT_VECTORS(long, long)
TENSORLIFT_VECTORS(ulong, unsigned long)
TENSORLIFT_VECTORS(longlong, long long)
TENSORLIFT_VECTORS(ulonglong, unsigned long long)
TENSORLIFT_VECTORS(float, float)
TENSORLIFT_VECTORS(double, double)
#undef TENSORLIFT_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1) : x(X), y(Y), z(Z) {}
  constexpr dim3(uint3 V) : x(V.x), y(V.y), z(V.z) {}
#endif
} dim3;
