// An extension on the CUDA component. It is built over the fake CUDA runtime and over the real one.
#include <tensorlift/cuda.h>
#include <tensorlift/python.h>

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace tensorlift;

namespace {

cuda::CUDAStream streamNumbered(const py::int_ &number, Device device) {
  return {static_cast<cudaStream_t>(PyLong_AsVoidPtr(number.ptr())), device.index()};
}

/// The C side of an array library whose GPU memory is on the host.
/// Adds `fake_api`, a C exchange API whose results are capsules; `set_fake_stream`, which sets the
/// stream that it reports; and `fake_capsule(gpu)`, for `__dlpack__`.
void defineFakeLibrary(py::module_ &module) {
  static StreamHandle stream = nullptr;
  static constexpr auto onGpu = [](int index) {
    static float element;
    return toDLPackVersioned(from_blob(&element, {1}, Device(kCUDA, index)));
  };
  static DLPackExchangeAPI api{.header = {{DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION}, nullptr},
                               .managed_tensor_allocator = nullptr,
                               .managed_tensor_from_py_object_no_sync =
                                   [](void *, DLManagedTensorVersioned **out) {
                                     *out = onGpu(0);
                                     return 0;
                                   },
                               .managed_tensor_to_py_object_no_sync =
                                   [](DLManagedTensorVersioned *managed, void **out) {
                                     *out = python::makeCapsule(managed).release().ptr();
                                     return 0;
                                   },
                               .dltensor_from_py_object_no_sync = nullptr,
                               .current_work_stream =
                                   [](DLDeviceType, int32_t, void **out) {
                                     *out = stream;
                                     return 0;
                                   }};
  // A table from the future, which the caster has to step over.
  static DLPackExchangeAPIHeader newerApi{{DLPACK_MAJOR_VERSION + 1, 0}, &api.header};

  module.attr("fake_api") = py::capsule(&newerApi, "dlpack_exchange_api");
  module.def("fake_capsule", [](int gpu) { return python::makeCapsule(onGpu(gpu)); });
  module.def("set_fake_stream", [](const py::int_ &n) { stream = PyLong_AsVoidPtr(n.ptr()); });
}

} // namespace

PYBIND11_MODULE(cuda_extension, module) {
  module.def("like", [](const Tensor &tensor) { return zeros_like(tensor); });
  module.def("clone", [](const Tensor &tensor) { return tensor.clone(); });
  module.def("clear", [](const std::vector<Tensor> &tensors) {
    for (const Tensor &tensor : tensors)
      tensor.zero_();
  });
  module.def("clear_and_fail", [](const Tensor &tensor) {
    tensor.zero_();
    TENSORLIFT_THROW(Error, "failed");
  });
  module.def("clear_on", [](const Tensor &tensor, const py::int_ &stream) {
    cuda::setCurrentCUDAStream(streamNumbered(stream, tensor.device()));
    tensor.zero_();
  });
  module.def("like_on", [](const Tensor &tensor, const py::int_ &stream) {
    const cuda::CUDAStreamGuard guard(streamNumbered(stream, tensor.device()));
    return empty_like(tensor);
  });
  module.def("stream_during", [](const Tensor &tensor) {
    return reinterpret_cast<uintptr_t>(cuda::getCurrentCUDAStream(tensor.get_device()).stream());
  });
  defineFakeLibrary(module);
}
