// Random numbers on the device.
#pragma once

#include <vector_types.h>

typedef struct curandStateXORWOW {
  unsigned words[12];
} curandState, curandState_t, curandStateXORWOW_t;
typedef struct curandStatePhilox4_32_10 {
  unsigned words[16];
} curandStatePhilox4_32_10_t;

__device__ void curand_init(unsigned long long, unsigned long long, unsigned long long, void *);
__device__ unsigned curand(void *);
__device__ uint4 curand4(void *);
__device__ float curand_uniform(void *), curand_normal(void *);
__device__ double curand_uniform_double(void *), curand_normal_double(void *);
__device__ float2 curand_normal2(void *);
__device__ float4 curand_uniform4(void *), curand_normal4(void *);
__device__ double2 curand_uniform2_double(void *), curand_normal2_double(void *);
