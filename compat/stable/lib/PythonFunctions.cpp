// Functions of PyTorch's C++ API that only Python can reach.
#include "CPython.h"

#include <ATen/Parallel.h>
#include <torch/autograd.h>
#include <torch/cuda.h>
#include <torch/serialize.h>

using namespace tensorlift::stable::python;

void at::set_num_threads(int count) {
  const Gil gil("set_num_threads");
  torchAttr("set_num_threads").call(toPython(count));
}

int at::get_num_interop_threads() {
  const Gil gil("get_num_interop_threads");
  return cast<Scalar>(torchAttr("get_num_interop_threads").call()).toInt();
}

void torch::autograd::increment_version(const at::Tensor &tensor) {
  const Gil gil("increment_version");
  torchAttr("autograd.graph.increment_version").call(toPython(tensor));
}

std::vector<char> torch::pickle_save(const at::Tensor &tensor) {
  const Gil gil("pickle_save");
  const Object file = Object::steal(PyImport_ImportModule("io")).attr("BytesIO").call();
  torchAttr("save").call({toPython(tensor), file});
  const Object bytes = file.attr("getvalue").call();
  char *data = nullptr;
  ssize_t size = 0;
  if (PyBytes_AsStringAndSize(bytes.get(), &data, &size) != 0)
    throwPythonError();
  return {data, data + size};
}

size_t torch::cuda::device_count() {
  const Gil gil("cuda::device_count");
  return cast<Scalar>(torchAttr("cuda.device_count").call()).toLong();
}

bool torch::cuda::is_available() { return at::hasCUDA(); }

bool torch::cuda::cudnn_is_available() { return is_available() && at::Context::hasCuDNN(); }

void torch::cuda::manual_seed(uint64_t seed) {
  const Gil gil("cuda::manual_seed");
  torchAttr("cuda.manual_seed").call(toPython(seed));
}

void torch::cuda::manual_seed_all(uint64_t seed) {
  const Gil gil("cuda::manual_seed_all");
  torchAttr("cuda.manual_seed_all").call(toPython(seed));
}

void torch::cuda::synchronize(int64_t index) {
  const Gil gil("cuda::synchronize");
  torchAttr("cuda.synchronize").call(index < 0 ? none() : toPython(index));
}
