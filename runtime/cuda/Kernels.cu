#include "Kernels.h"

// It saves each thread a copy of the parameter. Before CUDA 13, nvcc's default GPU is too old for
// it.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#define TENSORLIFT_GRID_CONSTANT __grid_constant__
#else
#define TENSORLIFT_GRID_CONSTANT
#endif

namespace tensorlift::cuda::detail {
namespace {

constexpr int kThreads = 256;
constexpr int64_t kMaxBlocks = 1 << 16;

template <class Operation>
__global__ void __launch_bounds__(kThreads)
    forEachElement(const TENSORLIFT_GRID_CONSTANT Loops loops, char *dst, const char *src,
                   Operation operation) {
  const int64_t step = int64_t{gridDim.x} * kThreads;
  for (int64_t i = int64_t{blockIdx.x} * kThreads + threadIdx.x; i < loops.numel; i += step) {
    if (loops.numel <= UINT32_MAX)
      loops.apply(static_cast<uint32_t>(i), dst, src, operation);
    else
      loops.apply(static_cast<uint64_t>(i), dst, src, operation);
  }
}

} // namespace

cudaError_t launch(const CopyPlan &plan, bool fills, cudaStream_t stream) {
  const Loops loops(plan);
  const auto blocks = static_cast<unsigned>(std::min((loops.numel - 1) / kThreads + 1, kMaxBlocks));
  visitOperation(plan, fills, [&](auto operation) {
    forEachElement<<<blocks, kThreads, 0, stream>>>(loops, plan.dst, plan.src, operation);
  });
  return cudaGetLastError();
}

} // namespace tensorlift::cuda::detail
