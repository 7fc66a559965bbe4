// cuBLAS. The routines take any arguments, since only the code around them is of interest.
#pragma once

#include <cuda_runtime_api.h>

typedef struct cublasContext *cublasHandle_t;
typedef enum { CUBLAS_STATUS_SUCCESS } cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;

cublasStatus_t cublasCreate(cublasHandle_t *);
cublasStatus_t cublasDestroy(cublasHandle_t);
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasSgemm(cublasHandle_t, ...), cublasDgemm(cublasHandle_t, ...);
cublasStatus_t cublasSgemv(cublasHandle_t, ...), cublasDgemv(cublasHandle_t, ...);
