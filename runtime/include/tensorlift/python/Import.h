// From a Python array to a tensor.
#pragma once

#include <tensorlift/python/TorchObservers.h>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// Renaming the capsule tells it that the deleter is now ours to call.
template <class Managed>
Managed *consumeCapsule(pybind11::handle capsule, const char *name, const char *usedName) {
  void *managed = PyCapsule_GetPointer(capsule.ptr(), name);
  if (!managed || PyCapsule_SetName(capsule.ptr(), usedName) != 0)
    throw pybind11::error_already_set();
  return static_cast<Managed *>(managed);
}

inline Tensor importCapsule(pybind11::handle capsule) {
  if (PyCapsule_IsValid(capsule.ptr(), "dltensor"))
    return fromDLPack(consumeCapsule<DLManagedTensor>(capsule, "dltensor", "used_dltensor"));
  return fromDLPackVersioned(consumeCapsule<DLManagedTensorVersioned>(capsule, "dltensor_versioned",
                                                                      "used_dltensor_versioned"));
}

/// Calls `__dlpack__`, which makes the data safe to use on our current stream.
inline Tensor importByProtocol(pybind11::handle array, const Framework &framework,
                               CallScope *scope) {
  const auto [type, index] = array.attr("__dlpack_device__")().cast<std::pair<int32_t, int32_t>>();
  const Device device = dlDeviceToTorchDevice(static_cast<DLDeviceType>(type), index);

  pybind11::dict arguments;
  if (hasStreams(device)) {
    if (scope)
      scope->streams().adopt(device,
                             framework.currentStream(device).value_or(currentStreamHandle(device)));
    const auto stream = reinterpret_cast<uintptr_t>(currentStreamHandle(device));
    // The protocol forbids 0 for CUDA, and calls the default stream 1.
    arguments["stream"] = stream == 0 && device.is_cuda() ? 1 : stream;
  }

  // A kernel inside an autograd function is handed tensors that require gradients.
  const pybind11::object method =
      framework.isTorch ? array.attr("detach")().attr("__dlpack__") : array.attr("__dlpack__");
  pybind11::object capsule;
  try {
    const auto version = pybind11::make_tuple(DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION);
    capsule = method(pybind11::arg("max_version") = version, **arguments);
  } catch (const pybind11::error_already_set &error) {
    if (!error.matches(PyExc_TypeError))
      throw;
    capsule = method(**arguments); // A producer from before DLPack 1.0.
  }
  return importCapsule(capsule);
}

/// DLPack cannot say that values are still to be conjugated or negated, and PyTorch would export
/// them as they lie in memory.
inline void refuseConjugatedView(pybind11::handle tensor) {
  static const pybind11::handle name = PyUnicode_InternFromString("is_conj");
  TENSORLIFT_CHECK_BUFFER(!callMethod(tensor, name).cast<bool>(),
                          "cannot share a lazily conjugated tensor; pass resolve_conj() of it");
}

inline void refuseNegatedView(pybind11::handle tensor) {
  static const pybind11::handle name = PyUnicode_InternFromString("is_neg");
  TENSORLIFT_CHECK_BUFFER(!callMethod(tensor, name).cast<bool>(),
                          "cannot share a lazily negated tensor; pass resolve_neg() of it");
}

inline Tensor importByExchange(pybind11::handle array, const Framework &framework,
                               CallScope *scope) {
  DLManagedTensorVersioned *managed = nullptr;
  if (framework.exchange->managed_tensor_from_py_object_no_sync(array.ptr(), &managed) != 0)
    throw pybind11::error_already_set();
  Tensor tensor = fromDLPackVersioned(managed);
  if (!hasStreams(tensor.device()))
    return tensor;

  // The exchange API does not synchronise, so it serves only if we run on the producer's stream.
  StreamHandle theirs = *framework.currentStream(tensor.device());
  if (scope)
    scope->streams().adopt(tensor.device(), theirs);
  if (theirs == currentStreamHandle(tensor.device()))
    return tensor;
  return importByProtocol(array, framework, scope);
}

inline bool speaksDLPack(pybind11::handle object) {
  static const pybind11::handle method = PyUnicode_InternFromString("__dlpack__");
  return pybind11::hasattr(pybind11::type::handle_of(object), method);
}

/// Shares the memory of `array`, whose type belongs to `framework`.
inline Tensor importArray(pybind11::handle array, const Framework &framework) {
  CallScope *scope = CallScope::enter(framework);
  if (framework.isTorch)
    refuseNegatedView(array);
  // `__dlpack__` would refuse it too, without saying what to do.
  if (framework.isTorch && !framework.exchange)
    refuseConjugatedView(array);
  Tensor tensor = framework.exchange ? importByExchange(array, framework, scope)
                                     : importByProtocol(array, framework, scope);
  if (framework.isTorch && tensor.is_complex())
    refuseConjugatedView(array);
  tensor.unsafeGetTensorImpl()->set_python_role(PythonRole::Argument);
  if (framework.isTorch)
    TorchArgument::attach(tensor, array);
  if (scope && hasStreams(tensor.device()))
    scope->streams().addArgument(tensor, framework.currentStream(tensor.device()));
  return tensor;
}

} // namespace tensorlift::python
#pragma GCC visibility pop
