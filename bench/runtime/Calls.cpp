// Functions that do next to nothing, which `calls.py` builds on each library and calls from Python.
#ifdef WITH_TORCH
#include <ATen/ops/empty_like.h>
#include <torch/csrc/utils/pybind.h>
namespace api = at;
#else
#include <tensorlift/python.h>
namespace api = tensorlift;
#endif

PYBIND11_MODULE(MODULE_NAME, module) {
  module.def("read", [](const api::Tensor &x) { return *x.const_data_ptr<float>(); });
  module.def("write", [](const api::Tensor &x) { *x.data_ptr<float>() = 1; });
  module.def("allocate", [](const api::Tensor &x) { return api::empty_like(x); });
  module.def("view", [](const api::Tensor &x) { return x.select(0, 1); });
}
