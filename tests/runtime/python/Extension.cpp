// The extension that `test_caster.py` imports. It links neither PyTorch nor CUDA.
#include <tensorlift/python.h>

#include <pybind11/stl.h>

namespace py = pybind11;
using namespace tensorlift;

namespace {

uintptr_t streamOfGpu0() { return reinterpret_cast<uintptr_t>(currentStreamHandle({kCUDA, 0})); }

/// A framework on GPU 0, with a C exchange API, that needs no GPU: nobody reads its memory.
namespace fake {

StreamHandle stream = nullptr;
std::vector<std::pair<uintptr_t, uintptr_t>> waits;

Tensor tensor() {
  static float unread;
  return from_blob(&unread, {1}, Device(kCUDA, 0));
}

DLPackExchangeAPI api{.header = {{DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION}, nullptr},
                      .managed_tensor_allocator = nullptr,
                      .managed_tensor_from_py_object_no_sync =
                          [](void *, DLManagedTensorVersioned **out) {
                            *out = toDLPackVersioned(tensor());
                            return 0;
                          },
                      .managed_tensor_to_py_object_no_sync =
                          [](DLManagedTensorVersioned *managed, void **out) {
                            *out = py::str(fromDLPackVersioned(managed).toString()).release().ptr();
                            return 0;
                          },
                      .dltensor_from_py_object_no_sync = nullptr,
                      .current_work_stream =
                          [](DLDeviceType, int32_t, void **out) {
                            *out = stream;
                            return 0;
                          }};

/// A table from the future, which the caster has to step over.
DLPackExchangeAPIHeader newerApi{{DLPACK_MAJOR_VERSION + 1, 0}, &api.header};

struct WaitRecorder : DeviceRuntime {
  void waitStream(DeviceIndex, StreamHandle waiter, StreamHandle producer) override {
    waits.emplace_back(reinterpret_cast<uintptr_t>(waiter), reinterpret_cast<uintptr_t>(producer));
  }
  DeviceIndex currentDevice() override { return 0; }
  void setDevice(DeviceIndex) override {}
  DeviceIndex deviceOf(const void *) override { return 0; }
  Allocator *allocator() override { return nullptr; }
  Allocator *pinnedAllocator() override { return nullptr; }
  bool isPinned(const void *) override { return false; }
  void copy(const CopyPlan &) override {}
  void fill(const CopyPlan &) override {}
  void transfer(ByteRef, ByteRef, size_t, bool) override {}
} recorder;

} // namespace fake

void defineFakeGpu(py::module_ &module) {
  setDeviceRuntime(kCUDA, &fake::recorder);
  module.attr("fake_api") = py::capsule(&fake::newerApi, "dlpack_exchange_api");
  module.def("fake_capsule", [] { return python::makeCapsule(toDLPackVersioned(fake::tensor())); });
  module.def("set_fake_stream",
             [](const py::int_ &n) { fake::stream = PyLong_AsVoidPtr(n.ptr()); });
  module.def("take_waits", [] { return std::exchange(fake::waits, {}); });
  module.def("stream_during", [](const std::vector<Tensor> &) { return streamOfGpu0(); });
  module.def("work_on", [](const Tensor &tensor, const py::int_ &stream) {
    currentStreamHandle(tensor.device()) = PyLong_AsVoidPtr(stream.ptr());
    return tensor;
  });
}

} // namespace

PYBIND11_MODULE(caster_extension, module) {
  python::registerExceptions();
  defineFakeGpu(module);
  module.attr("cast_outside_a_call") =
      py::module_::import("numpy").attr("arange")(3).cast<Tensor>().numel();

  module.def("identity", [](const Tensor &tensor) { return tensor; });
  module.def("clone", [](const Tensor &tensor) { return tensor.clone(); });
  module.def("select", [](const Tensor &tensor, int64_t index) { return tensor[index]; });
  module.def("reverse",
             [](const std::vector<Tensor> &t) { return std::vector(t.rbegin(), t.rend()); });
  module.def("dtype", [](const Tensor &tensor) { return toString(tensor.scalar_type()); });
  module.def("ones", [](int64_t size) { return ones({size}); });
  module.def("undefined", [] { return Tensor(); });
  module.def(
      "fill", [](const Tensor &tensor, double value) { tensor.fill_(value); },
      py::call_guard<py::gil_scoped_release>());
  module.def("after", [](const Tensor &tensor, const py::function &callback) {
    const py::object inner = callback();
    return std::pair(inner, tensor);
  });
  module.def("overloaded", [](const Tensor &) { return "tensor"; });
  module.def("overloaded", [](const py::object &) { return "object"; });
  module.def("tracked", [](const Tensor &, const py::function &onFree) {
    const auto release = [callback = py::handle(onFree).inc_ref()](void *data) {
      delete static_cast<float *>(data);
      const py::gil_scoped_acquire gil;
      py::reinterpret_steal<py::object>(callback)();
    };
    return from_blob(new float(1), {1}, release);
  });
}
