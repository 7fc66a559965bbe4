// A program from the days of PyTorch 1.0. `./dev demo` builds it as it is, ports it, and builds it
// again, all without PyTorch.
#include <ATen/ATen.h>

#include <iostream>

/// Replaces each element by the mean of itself and its neighbours in the row.
static at::Tensor blur(const at::Tensor &image) {
  AT_CHECK(image.dim() == 2, "expected a matrix, not ", image.sizes());
  AT_CHECK(!image.type().is_cuda(), "expected a tensor on the CPU");
  at::IntList shape = image.sizes();
  at::Tensor result = at::zeros(shape, image.type());
  AT_DISPATCH_FLOATING_TYPES(image.type(), "blur", [&] {
    const auto in = image.packed_accessor<scalar_t, 2>();
    scalar_t *out = result.data<scalar_t>();
    for (int64_t row = 0; row < shape[0]; ++row)
      for (int64_t column = 1; column + 1 < shape[1]; ++column)
        out[row * shape[1] + column] =
            (in[row][column - 1] + in[row][column] + in[row][column + 1]) / 3;
  });
  return result;
}

int main() {
  at::Tensor image = at::zeros({2, 5}, at::kDouble);
  image.data<double>()[2] = 9;
  image.data<double>()[6] = 3;
  std::cout << blur(image) << '\n';
}
