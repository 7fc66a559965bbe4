// Old CUDA host code that must compile against PyTorch's own headers, with or without a GPU.

#include <ATen/CPUGenerator.h>
#include <ATen/CUDAGenerator.h>
#include <ATen/CUDAGeneratorImpl.h>
#include <ATen/SparseTensorUtils.h>
#include <ATen/cuda/CUDAGuard.h>
#include <ATen/cuda/CUDAStream.h>
#include <THC.h>
#include <THC/THCThrustAllocator.cuh>

#include <type_traits>

static_assert(std::is_same_v<at::CUDAGenerator, at::CUDAGeneratorImpl>);
static_assert(std::is_same_v<at::CPUGenerator, at::CPUGeneratorImpl>);

THCState *state = at::globalContext().lazyInitCUDA();

cudaStream_t multiply(const float **a, const float **b, float **c) {
  THCudaFree(state, THCudaMalloc(at::globalContext().lazyInitCUDA(), THCCeilDiv(5, 2)));
  THCudaBlas_SgemmBatched(state, 't', 'n', 1, 2, 3, 1, a, 3, b, 3, 0, c, 1, 4);
  THCudaCheck(cudaThreadSynchronize());
  return THCState_getCurrentStream(at::globalContext().getTHCState());
}
