#include <torch/extension.h>

#include "leaky.h"

static at::Tensor leaky_cpu(const at::Tensor &input, double slope) {
  at::IntList shape = input.sizes();
  at::Tensor output = at::empty(shape, input.type());
  AT_DISPATCH_FLOATING_TYPES(input.type(), "leaky_cpu", [&] {
    const scalar_t *in = input.data<scalar_t>();
    scalar_t *out = output.data<scalar_t>();
    for (int64_t i = 0; i < input.numel(); ++i)
      out[i] = in[i] > 0 ? in[i] : in[i] * slope;
  });
  return output;
}

static at::Tensor leaky(const at::Tensor &input, double slope) {
  CHECK_MATRIX(input);
#ifdef WITH_CUDA
  if (input.type().is_cuda())
    return leaky_cuda(input, slope);
#endif
  AT_CHECK(input.device().type() == at::kCPU, "built without support for ", input.device());
  return leaky_cpu(input.contiguous(), slope);
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("leaky", &leaky); }
