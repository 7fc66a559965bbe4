// The driver API, of which extensions rarely use more than the version.
#pragma once

#define CUDA_VERSION 12000

typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
typedef struct CUstream_st *CUstream;
