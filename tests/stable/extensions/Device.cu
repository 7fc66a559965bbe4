// Compiling this is the test that the helpers for kernels work in device code, for each type.
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/cuda/CUDAUtils.h>
#include <ATen/cuda/cub.h>
#include <ATen/cuda/detail/IndexUtils.cuh>
#include <ATen/cuda/detail/KernelUtils.h>
#include <ATen/native/cuda/KernelUtils.cuh>
#include <c10/cuda/CUDAMathCompat.h>
#include <c10/util/complex.h>

using at::cuda::detail::IndexToOffset;
using at::cuda::detail::TensorInfo;

template <class T>
__global__ void reduce(TensorInfo<const T, int> in, T *out, int count) {
  CUDA_KERNEL_LOOP(i, count) {
    const T value = in.data[IndexToOffset<const T, int, -1>::get(i, in)];
    at::native::fastAtomicAdd(out, 0, 4, value, true);
    gpuAtomicMul(out + 1, value);
    gpuAtomicMax(out + 2, value);
    gpuAtomicMin(out + 3, value);
  }
}

__global__ void convert(const at::Half *half, at::BFloat16 *brain, c10::complex<float> *z) {
  *brain = __float2bfloat16(c10::cuda::compat::exp(float(__ldg(half))));
  z->real_ = __bfloat162float(static_cast<__nv_bfloat16>(__ldg(brain)));
  gpuAtomicAdd(z + 1, 2 * std::conj(exp(*z)) * std::abs(std::pow(*z, 2.0F)));
}

template <class... Ts>
void launch(const at::Tensor &in, const at::Tensor &out) {
  (reduce<<<at::cuda::detail::GET_BLOCKS(in.numel()), 1024, 0, at::cuda::getCurrentCUDAStream()>>>(
       at::cuda::detail::getTensorInfo<const Ts, int>(in), out.data_ptr<Ts>(), in.numel()),
   ...);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}
template void
launch<int8_t, int, int64_t, at::Half, at::BFloat16, float, double>(const at::Tensor &,
                                                                    const at::Tensor &);

void offsets(const int *counts, int *out) {
  at::cuda::cub::exclusive_sum(counts, out, at::cuda::cub::get_num_bits(255));
}
