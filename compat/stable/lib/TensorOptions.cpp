#include <ATen/core/Tensor.h>

// Not inline, since it takes longer to compile than a small kernel does.
at::TensorOptions at::Tensor::options() const {
  return TensorOptions(scalar_type()).device(device()).layout(layout());
}
