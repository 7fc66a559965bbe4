// What the caster needs to know about a Python array type.
#pragma once

#include <pybind11/pybind11.h>

#include <tensorlift/core/DeviceRuntime.h>
#include <tensorlift/tensor/DLPack.h>

#include <unordered_map>

// Hidden, like pybind11's own names: each extension has its own copy of the runtime and its state.
#pragma GCC visibility push(hidden)
namespace tensorlift::python {

inline bool hasStreams(Device device) { return device.is_cuda() || device.is_hip(); }

/// The module if something has imported it already, and otherwise None.
inline pybind11::object loadedModule(const pybind11::str &name) {
  return pybind11::handle(PyImport_GetModuleDict()).attr("get")(name);
}

/// As `object.attr(name)(arguments...)`, without making a bound method and a tuple.
template <class... Objects>
pybind11::object callMethod(pybind11::handle object, pybind11::handle name,
                            const Objects &...arguments) {
  PyObject *result =
      PyObject_CallMethodObjArgs(object.ptr(), name.ptr(), arguments.ptr()..., nullptr);
  if (!result)
    throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::object>(result);
}

/// The library that an array type belongs to.
struct Framework {
  /// Null unless the type offers a C exchange API of our major version.
  const DLPackExchangeAPI *exchange = nullptr;
  /// The library's `from_dlpack`, or null if it has none.
  pybind11::handle fromDLPack;
  bool isTorch = false;

  /// Cached by type. The cache never lets go of its objects, since it outlives the interpreter.
  static const Framework &of(pybind11::handle type) {
    thread_local std::unordered_map<PyObject *, Framework> cache;
    if (const auto found = cache.find(type.ptr()); found != cache.end())
      return found->second;
    const Framework framework = inspect(type);
    return cache.emplace(type.inc_ref().ptr(), framework).first->second;
  }

  /// For a result with no argument to take after: PyTorch if it is in use, and otherwise NumPy.
  static const Framework &fallback() {
    const pybind11::object torch = loadedModule("torch");
    return of(torch.is_none() ? pybind11::module_::import("numpy").attr("ndarray")
                              : torch.attr("Tensor"));
  }

  /// The stream that the library is queueing work on, if it can tell.
  std::optional<StreamHandle> currentStream(Device device) const {
    if (exchange) {
      const DLDevice where = torchDeviceToDLDevice(device);
      StreamHandle stream = nullptr;
      if (exchange->current_work_stream(where.device_type, where.device_id, &stream) != 0)
        throw pybind11::error_already_set();
      return stream;
    }
    if (!isTorch)
      return std::nullopt;
    const pybind11::object stream =
        loadedModule("torch").attr("cuda").attr("current_stream")(int{device.index()});
    return PyLong_AsVoidPtr(pybind11::int_(stream.attr("cuda_stream")).ptr());
  }

private:
  static const DLPackExchangeAPI *findExchange(pybind11::handle type) {
    const auto capsule = pybind11::getattr(type, "__dlpack_c_exchange_api__", pybind11::none());
    if (!PyCapsule_IsValid(capsule.ptr(), "dlpack_exchange_api"))
      return nullptr;
    const auto *header = static_cast<const DLPackExchangeAPIHeader *>(
        PyCapsule_GetPointer(capsule.ptr(), "dlpack_exchange_api"));
    while (header && header->version.major != DLPACK_MAJOR_VERSION)
      header = header->prev_api;
    return reinterpret_cast<const DLPackExchangeAPI *>(header);
  }

  static Framework inspect(pybind11::handle type) {
    Framework framework;
    framework.exchange = findExchange(type);
    // The base classes count, so that a user's subclass belongs to the library it extends.
    for (const pybind11::handle base : type.attr("__mro__")) {
      const std::string module = pybind11::str(base.attr("__module__"));
      const std::string package = module.substr(0, module.find('.'));
      framework.isTorch |= package == "torch";
      pybind11::object convert =
          pybind11::getattr(loadedModule(package), "from_dlpack", pybind11::none());
      if (!convert.is_none())
        framework.fromDLPack = convert.release();
    }
    return framework;
  }
};

} // namespace tensorlift::python
#pragma GCC visibility pop
