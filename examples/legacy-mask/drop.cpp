// Code from before PyTorch had a bool type. It still compiles, and fails when it runs.
#include <ATen/ATen.h>

at::Tensor drop_first(const at::Tensor &x) {
  at::Tensor mask = at::ones(x.sizes(), at::kByte);
  mask[0] = 0;
  return x.masked_select(mask);
}
