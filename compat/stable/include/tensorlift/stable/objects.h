// For code that handles Python's objects and errors itself.
#pragma once

#include <tensorlift/stable/Python.h>
#include <torch/types.h>

#include <pybind11/pybind11.h>

/// Returns a new reference.
static inline PyObject *THPVariable_Wrap(const at::Tensor &tensor) {
  return tensorlift::stable::python::toPython(tensor).release();
}
static inline bool THPVariable_Check(PyObject *object) {
  at::Tensor tensor;
  return tensorlift::stable::python::fromPython(object, tensor);
}
/// `const`, so that `auto &` binds to it as it does to PyTorch's reference.
static inline const at::Tensor THPVariable_Unpack(PyObject *object) {
  namespace python = tensorlift::stable::python;
  return python::cast<at::Tensor>(python::Object::borrow(object));
}

#define HANDLE_TH_ERRORS try {
#define END_HANDLE_TH_ERRORS END_HANDLE_TH_ERRORS_RET(nullptr)
#define END_HANDLE_TH_ERRORS_RET(result)                                                           \
  }                                                                                                \
  catch (pybind11::error_already_set & error) {                                                    \
    error.restore();                                                                               \
    return result;                                                                                 \
  }                                                                                                \
  catch (const c10::Error &error) {                                                                \
    ::tensorlift::stable::python::setError(error);                                                 \
    return result;                                                                                 \
  }                                                                                                \
  catch (const std::exception &error) {                                                            \
    PyErr_SetString(PyExc_RuntimeError, error.what());                                             \
    return result;                                                                                 \
  }
// The module's translator raises the right class.
#define END_HANDLE_TH_ERRORS_PYBIND                                                                \
  }                                                                                                \
  catch (...) {                                                                                    \
    throw;                                                                                         \
  }

namespace torch {
inline namespace stable_abi {
/// In PyTorch this turns warnings into Python's. Errors are translated without it.
template <class Function>
std::decay_t<Function> wrap_pybind_function(Function &&function) {
  return std::forward<Function>(function);
}
} // namespace stable_abi

namespace python::detail {
inline namespace stable_abi {
inline Dtype py_object_to_dtype(const pybind11::object &object) {
  namespace python = ::tensorlift::stable::python;
  return python::cast<Dtype>(python::Object::borrow(object.ptr()));
}
inline Device py_object_to_device(const pybind11::object &object) {
  Device device = kCPU;
  TORCH_CHECK_TYPE(::tensorlift::stable::python::fromPython(object.ptr(), device),
                   "Expected device")
  return device;
}
} // namespace stable_abi
} // namespace python::detail
} // namespace torch
