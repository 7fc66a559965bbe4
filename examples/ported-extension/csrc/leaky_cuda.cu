#include "leaky.h"

#include <c10/cuda/CUDAGuard.h>

template <typename scalar_t>
using Matrix = at::GenericPackedTensorAccessor<scalar_t, 2, at::RestrictPtrTraits, size_t>;

template <typename scalar_t>
__global__ void leaky_kernel(Matrix<scalar_t> in, Matrix<scalar_t> out, scalar_t slope) {
  const size_t row = blockIdx.x;
  for (size_t column = threadIdx.x; column < in.size(1); column += blockDim.x)
    out[row][column] = in[row][column] > 0 ? in[row][column] : in[row][column] * slope;
}

at::Tensor leaky_cuda(const at::Tensor &input, double slope) {
  const c10::cuda::CUDAGuard guard(input.device());
  at::Tensor output = at::empty(input.sizes(), input.options());
  if (output.numel() == 0)
    return output;
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "leaky_cuda", [&] {
    leaky_kernel<scalar_t><<<input.size(0), 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        input.generic_packed_accessor<scalar_t, 2, at::RestrictPtrTraits, size_t>(),
        output.generic_packed_accessor<scalar_t, 2, at::RestrictPtrTraits, size_t>(), slope);
  });
  return output;
}
