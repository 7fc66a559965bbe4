// Kernel.cpp for the GPU.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>

template <class T>
__global__ void scaleRowsKernel(at::PackedTensorAccessor32<T, 2> in, const T *factor,
                                at::PackedTensorAccessor32<T, 2> out) {
  for (int j = threadIdx.x; j < in.size(1); j += blockDim.x)
    out[blockIdx.x][j] = factor[blockIdx.x] * in[blockIdx.x][j];
}

at::Tensor scaleRows(const at::Tensor &x, const at::Tensor &factors) {
  TORCH_CHECK(x.dim() == 2 && factors.numel() == x.size(0), "expected a factor for each row");
  const at::Tensor dense = factors.contiguous();
  at::Tensor y = at::empty(x.sizes(), x.options());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "scaleRows", [&] {
    scaleRowsKernel<<<x.size(0), 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        x.packed_accessor32<scalar_t, 2>(), dense.data_ptr<scalar_t>(),
        y.packed_accessor32<scalar_t, 2>());
  });
  return y;
}
