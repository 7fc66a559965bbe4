// From a tensor to a Python array.
#pragma once

#include <tensorlift/python/TorchObservers.h>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// Orders the use of `tensor` on `consumer` after the work that we have queued, and before the
/// release of its memory.
inline void handOver(const Tensor &tensor, StreamHandle consumer) {
  const Device device = tensor.device();
  if (StreamHandle ours = currentStreamHandle(device); ours != consumer)
    getDeviceRuntime(device.type()).waitStream(device.index(), consumer, ours);
  // Also if the streams are the same, since the memory may have been allocated on a third.
  if (DeviceRuntime *runtime = findDeviceRuntime(device.type()))
    runtime->recordStream(tensor.storage().data_ptr(), consumer);
}

/// A consumer renames the capsule when it takes the tensor. If none has, the capsule frees it.
template <class Managed>
pybind11::capsule makeCapsule(Managed *managed) {
  static constexpr const char *name =
      std::is_same_v<Managed, DLManagedTensor> ? "dltensor" : "dltensor_versioned";
  return pybind11::capsule(managed, name, [](PyObject *capsule) {
    if (!PyCapsule_IsValid(capsule, name))
      return;
    auto *unconsumed = static_cast<Managed *>(PyCapsule_GetPointer(capsule, name));
    unconsumed->deleter(unconsumed);
  });
}

/// What a library's `from_dlpack` is given: the producer's side of the Python protocol.
class Offer {
public:
  static pybind11::object of(const Tensor &tensor) {
    namespace py = pybind11;
    if (!py::detail::get_type_info(typeid(Offer)))
      py::class_<Offer>(py::handle(), "TensorliftOffer", py::module_local())
          .def("__dlpack_device__", &Offer::device)
          .def("__dlpack__", &Offer::capsule, py::kw_only(), py::arg("stream") = py::none(),
               py::arg("max_version") = py::none(), py::arg("dl_device") = py::none(),
               py::arg("copy") = py::none());
    return py::cast(Offer(tensor));
  }

private:
  explicit Offer(Tensor tensor) : tensor_(std::move(tensor)) {}

  pybind11::tuple device() const {
    const DLDevice where = torchDeviceToDLDevice(tensor_.device());
    return pybind11::make_tuple(static_cast<int>(where.device_type), where.device_id);
  }

  pybind11::capsule capsule(const pybind11::object &stream, const pybind11::object &maxVersion,
                            const pybind11::object &wantedDevice,
                            const pybind11::object &copy) const {
    if (!wantedDevice.is_none() && !device().equal(wantedDevice))
      throw pybind11::buffer_error(str("the tensor is on ", tensor_.device(), " and stays there"));
    const bool copies = copy.is(pybind11::bool_(true));
    const Tensor tensor = copies ? tensor_.clone() : tensor_;

    // None and 1 both name the default stream, and -1 asks for no ordering.
    const intptr_t number = stream.is_none() ? 1 : stream.cast<intptr_t>();
    if (hasStreams(tensor.device()) && number != -1)
      handOver(tensor, number == 1 ? nullptr : PyLong_AsVoidPtr(stream.ptr()));

    if (maxVersion.is_none() || maxVersion.cast<std::pair<int, int>>().first < 1)
      return makeCapsule(toDLPack(tensor));
    DLManagedTensorVersioned *managed = toDLPackVersioned(tensor);
    managed->flags |= copies ? DLPACK_FLAG_BITMASK_IS_COPIED : 0;
    return makeCapsule(managed);
  }

  Tensor tensor_;
};

/// PyTorch has neither read-only tensors nor negative strides, and does not check for them.
inline void checkTorchCanHold(const Tensor &tensor) {
  TENSORLIFT_CHECK_BUFFER(!tensor.storage().is_read_only(),
                          "PyTorch cannot hold read-only memory; return a clone()");
  for (const int64_t stride : tensor.strides())
    TENSORLIFT_CHECK_BUFFER(stride >= 0, "PyTorch cannot hold the negative strides ",
                            tensor.strides(), "; return a clone()");
}

inline pybind11::object exportByDLPack(const Tensor &tensor, const Framework &framework) {
  if (!framework.exchange)
    return framework.fromDLPack(Offer::of(tensor));

  if (hasStreams(tensor.device()))
    handOver(tensor, *framework.currentStream(tensor.device()));
  void *array = nullptr;
  if (framework.exchange->managed_tensor_to_py_object_no_sync(toDLPackVersioned(tensor), &array) !=
      0)
    throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::object>(static_cast<PyObject *>(array));
}

/// As in ATen, all tensors on the same memory get one version counter.
inline pybind11::object exportToTorch(const Tensor &tensor, const Framework &torch) {
  checkTorchCanHold(tensor);
  if (const TorchArgument *argument = TorchArgument::of(tensor)) {
    if (hasStreams(tensor.device()))
      handOver(tensor, *torch.currentStream(tensor.device()));
    return argument->view(tensor);
  }
  // A new result that nothing else refers to can do with the counter that PyTorch gives it.
  const bool alone =
      !tensor.storage().observer() && tensor.storage().unique() && tensor.use_count() == 1;
  pybind11::object result = exportByDLPack(tensor, torch);
  return alone ? result : VersionCounter::share(tensor, result);
}

/// Shares `tensor` as an array of the caller's kind. An undefined one becomes None.
inline pybind11::object exportArray(const Tensor &tensor) {
  if (!tensor.defined())
    return pybind11::none();
  const CallScope *scope = CallScope::current();
  const bool callerCanImport =
      scope && (scope->framework().exchange || scope->framework().fromDLPack);
  const Framework &framework = callerCanImport ? scope->framework() : Framework::fallback();
  pybind11::object array =
      framework.isTorch ? exportToTorch(tensor, framework) : exportByDLPack(tensor, framework);
  if (TensorImpl &impl = *tensor.unsafeGetTensorImpl(); impl.python_role() == PythonRole::None)
    impl.set_python_role(PythonRole::Result);
  // The array may be for a callback.
  CallScope::returnToPython();
  return array;
}

} // namespace tensorlift::python
#pragma GCC visibility pop
