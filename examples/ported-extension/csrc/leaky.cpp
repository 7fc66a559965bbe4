#include <torch/extension.h>

#include "leaky.h"

static at::Tensor leaky_cpu(const at::Tensor &input, double slope) {
  at::IntArrayRef shape = input.sizes();
  at::Tensor output = at::empty(shape, input.options());
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "leaky_cpu", [&] {
    const scalar_t *in = input.data_ptr<scalar_t>();
    scalar_t *out = output.data_ptr<scalar_t>();
    for (int64_t i = 0; i < input.numel(); ++i)
      out[i] = in[i] > 0 ? in[i] : in[i] * slope;
  });
  return output;
}

static at::Tensor leaky(const at::Tensor &input, double slope) {
  CHECK_MATRIX(input);
#ifdef WITH_CUDA
  if (input.is_cuda())
    return leaky_cuda(input, slope);
#endif
  TORCH_CHECK(input.device().type() == at::kCPU, "built without support for ", input.device());
  return leaky_cpu(input.contiguous(), slope);
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("leaky", &leaky); }
