// Lets a pybind11 function take and return `tensorlift::Tensor`. It accepts any array that speaks
// DLPack, without a copy, and returns the kind of array that it was given.
#pragma once

#include <tensorlift/python/Export.h>
#include <tensorlift/python/Import.h>
#include <tensorlift/tensorlift.h>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// Makes this module raise each of the runtime's errors as the Python exception of the same name.
/// Without it they are all `RuntimeError`. Call it from `PYBIND11_MODULE`.
inline void registerExceptions() {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
  pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown)
        std::rethrow_exception(thrown);
    } catch (const IndexError &error) {
      PyErr_SetString(PyExc_IndexError, error.what());
    } catch (const ValueError &error) {
      PyErr_SetString(PyExc_ValueError, error.what());
    } catch (const TypeError &error) {
      PyErr_SetString(PyExc_TypeError, error.what());
    } catch (const NotImplementedError &error) {
      PyErr_SetString(PyExc_NotImplementedError, error.what());
    } catch (const BufferError &error) {
      PyErr_SetString(PyExc_BufferError, error.what());
    } catch (const OutOfMemoryError &error) {
      PyErr_SetString(PyExc_MemoryError, error.what());
    }
  });
}

} // namespace tensorlift::python
#pragma GCC visibility pop

namespace pybind11::detail {

template <>
struct type_caster<tensorlift::Tensor> {
  PYBIND11_TYPE_CASTER(tensorlift::Tensor, const_name("Tensor"));

  /// An array that cannot be shared raises, since the reason is worth more than a list of
  /// signatures. Other overloads get their chance first, in the pass without conversions.
  bool load(handle source, bool convert) {
    namespace python = tensorlift::python;
    if (!python::speaksDLPack(source))
      return false;
    const python::Framework &framework = python::Framework::of(type::handle_of(source));
    // In either pass, or an overload for numbers would take the tensor and drop its gradient.
    if (framework.isTorch)
      python::refuseToDropGradient(source);
    try {
      value = python::importArray(source, framework);
    } catch (const std::exception &) {
      if (convert)
        throw;
      return false;
    }
    return true;
  }

  /// By value, so that the count of owners tells whether C++ still holds the tensor.
  // NOLINTNEXTLINE(performance-unnecessary-value-param)
  static handle cast(tensorlift::Tensor tensor, return_value_policy, handle) {
    return tensorlift::python::exportArray(tensor).release();
  }
};

} // namespace pybind11::detail
