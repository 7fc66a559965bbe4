// Lets pybind11 pass PyTorch's types, and raise its errors.
#pragma once

#include <tensorlift/stable/DispatchModes.h>
#include <tensorlift/stable/Python.h>
#include <tensorlift/stable/objects.h>
#include <torch/types.h>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace py = pybind11;

#pragma GCC visibility push(hidden)
namespace tensorlift::stable {

/// Makes this module raise each `c10::Error` as the Python exception of its name. A module written
/// for PyTorch does not ask for that, so it is done as the module loads, if it uses a caster below.
/// It is a template so that a file which binds nothing needs nothing of Python.
template <class>
struct ErrorTranslator {
  static bool install() {
    static bool done = false;
    if (done || !python::Gil::isHeld())
      return done;
    // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
    pybind11::register_local_exception_translator([](std::exception_ptr thrown) {
      try {
        if (thrown)
          std::rethrow_exception(thrown);
      } catch (const c10::Error &error) {
        python::setError(error);
      }
    });
    return done = true;
  }

  /// For a module that was loaded without the GIL.
  static void ensure() {
    if (!installedOnLoad)
      install();
  }

  static inline const bool installedOnLoad = install();
};

/// The caster of a type that `python::fromPython` and `python::toPython` know.
template <class T>
class Caster {
  // It depends on `T`, so that only a caster in use instantiates it.
  using Translator = ErrorTranslator<std::conditional_t<true, void, T>>;

public:
  bool load(pybind11::handle source, bool /*convert*/) {
    Translator::ensure();
    return python::fromPython(source.ptr(), value_);
  }

  static pybind11::handle cast(const T &value, pybind11::return_value_policy, pybind11::handle) {
    Translator::ensure();
    return python::toPython(value).release();
  }
  static pybind11::handle cast(const T *value, pybind11::return_value_policy policy,
                               pybind11::handle parent) {
    const std::unique_ptr<const T> owned(
        policy == pybind11::return_value_policy::take_ownership ? value : nullptr);
    return value ? cast(*value, policy, parent) : pybind11::none().release();
  }

  operator T *() { return &value_; }
  operator T &() { return value_; }
  operator T &&() && { return std::move(value_); }
  template <class Parameter>
  using cast_op_type = pybind11::detail::movable_cast_op_type<Parameter>;

private:
  static T placeholder() {
    if constexpr (std::is_same_v<T, c10::Device>)
      return c10::kCPU;
    else
      return T();
  }

  T value_ = placeholder();
  /// The casters of the arguments live as long as the call.
  DispatchModeScope scope_;
};

} // namespace tensorlift::stable
#pragma GCC visibility pop

namespace pybind11::detail {

#define TENSORLIFT_CASTER(Type, text)                                                              \
  template <>                                                                                      \
  struct type_caster<Type> : tensorlift::stable::Caster<Type> {                                    \
    static constexpr auto name = const_name(text);                                                 \
  };
TENSORLIFT_CASTER(at::Tensor, "torch.Tensor")
TENSORLIFT_CASTER(at::Generator, "torch.Generator")
TENSORLIFT_CASTER(c10::Scalar, "numbers.Number")
TENSORLIFT_CASTER(c10::ScalarType, "torch.dtype")
TENSORLIFT_CASTER(c10::Layout, "torch.layout")
TENSORLIFT_CASTER(c10::MemoryFormat, "torch.memory_format")
TENSORLIFT_CASTER(c10::Device, "torch.device")
#undef TENSORLIFT_CASTER

// Without these, a function with such a parameter would compile, and refuse each call.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TENSORLIFT_NO_CASTER(Type, advice)                                                         \
  template <class T>                                                                               \
  struct type_caster<T, std::enable_if_t<std::is_same_v<T, Type>>> : type_caster_base<T> {         \
    static_assert(!std::is_same_v<T, Type>,                                                        \
                  TENSORLIFT_NOT_STABLE_TEXT("way to pass a " #Type " to or from Python", advice,  \
                                             "unsupported"));                                      \
  };
// NOLINTEND(bugprone-macro-parentheses)
TENSORLIFT_NO_CASTER(c10::Storage, "pass a tensor")
TENSORLIFT_NO_CASTER(c10::Stream, "make the stream current in Python")
#undef TENSORLIFT_NO_CASTER

/// The elements live until the call ends.
template <class T>
struct type_caster<c10::ArrayRef<T>> {
  PYBIND11_TYPE_CASTER(c10::ArrayRef<T>, make_caster<std::vector<T>>::name);

  bool load(handle source, bool convert) {
    // As in PyTorch, so that an array is left to another overload.
    make_caster<std::vector<T>> list;
    if (!(PyList_Check(source.ptr()) || PyTuple_Check(source.ptr())) || !list.load(source, convert))
      return false;
    // Not a member, since the caster of an optional or a list drops its elements' casters early.
    auto owned = std::make_unique<std::vector<T>>(cast_op<std::vector<T> &&>(std::move(list)));
    value = *owned;
    loader_life_support::add_patient(
        capsule(owned.release(), [](void *held) { delete static_cast<std::vector<T> *>(held); }));
    return true;
  }

  static handle cast(c10::ArrayRef<T> elements, return_value_policy policy, handle parent) {
    return make_caster<std::vector<T>>::cast(elements.vec(), policy, parent);
  }
};

template <>
struct type_caster<c10::SymInt> {
  PYBIND11_TYPE_CASTER(c10::SymInt, const_name("int"));

  bool load(handle source, bool convert) {
    make_caster<int64_t> number;
    if (!number.load(source, convert))
      return false;
    value = cast_op<int64_t>(number);
    return true;
  }

  static handle cast(const c10::SymInt &number, return_value_policy, handle) {
    return PyLong_FromLongLong(number.expect_int());
  }
};

template <class T>
struct type_caster<c10::complex<T>> {
  PYBIND11_TYPE_CASTER(c10::complex<T>, const_name("complex"));

  bool load(handle source, bool /*convert*/) {
    const Py_complex number = PyComplex_AsCComplex(source.ptr());
    if (number.real == -1 && PyErr_Occurred()) {
      PyErr_Clear();
      return false;
    }
    value = {static_cast<T>(number.real), static_cast<T>(number.imag)};
    return true;
  }

  static handle cast(c10::complex<T> number, return_value_policy, handle) {
    return PyComplex_FromDoubles(number.real(), number.imag());
  }
};

} // namespace pybind11::detail
