// A typical kernel file, which `compile_time.py` builds on each library, as CUDA and as C++.
#ifdef WITH_TORCH
#include <torch/extension.h>
namespace api = torch;
#define CHECK_ARGUMENT TORCH_CHECK
#define DISPATCH AT_DISPATCH_FLOATING_TYPES_AND_HALF
#else
#include <tensorlift/tensorlift.h>
namespace api = tensorlift;
#define CHECK_ARGUMENT TENSORLIFT_CHECK
#define DISPATCH TENSORLIFT_DISPATCH_FLOATING_TYPES_AND_HALF
#ifdef WITH_BINDINGS
#include <tensorlift/python.h>
#endif
#endif

template <class T>
using Matrix = api::PackedTensorAccessor32<T, 2>;

#ifdef __CUDACC__
template <class T>
__global__ void scaleKernel(Matrix<T> in, Matrix<T> out, float factor) {
  for (int column = threadIdx.x; column < in.size(1); column += blockDim.x)
    out[blockIdx.x][column] = in[blockIdx.x][column] * factor;
}
#endif

api::Tensor scale(const api::Tensor &input, float factor) {
  CHECK_ARGUMENT(input.dim() == 2, "expected a matrix but got sizes ", input.sizes());
  const api::Tensor output = api::empty_like(input);
  DISPATCH(input.scalar_type(), "scale", [&] {
    auto in = input.packed_accessor32<scalar_t, 2>();
    auto out = output.packed_accessor32<scalar_t, 2>();
#ifdef __CUDACC__
    scaleKernel<scalar_t><<<in.size(0), 256>>>(in, out, factor);
#else
    for (int row = 0; row < in.size(0); ++row)
      for (int column = 0; column < in.size(1); ++column)
        out[row][column] = in[row][column] * factor;
#endif
  });
  return output;
}

#ifdef WITH_BINDINGS
PYBIND11_MODULE(scale_extension, module) { module.def("scale", &scale); }
#endif
