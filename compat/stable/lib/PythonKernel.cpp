// Registers a kernel through Python, for a schema with a type that the shim cannot carry.
//
// Python's arguments are boxed here, so the kernel is called as it would be by the shim.
#include "CPython.h"
#include "Kernels.h"
#include "Schema.h"

#include <tensorlift/stable/DispatchModes.h>

extern "C" {

struct PyMethodDef {
  const char *name;
  PyObject *(*function)(PyObject *self, PyObject *arguments, PyObject *keywords);
  int flags;
  const char *documentation;
};

TENSORLIFT_CPYTHON PyObject *PyCFunction_NewEx(PyMethodDef *, PyObject *self, PyObject *module);
TENSORLIFT_CPYTHON PyObject *PyDict_GetItem(PyObject *, PyObject *key);
TENSORLIFT_CPYTHON PyObject *PySequence_Tuple(PyObject *);
}

namespace tensorlift::stable {
namespace {

using namespace python;

/// The type of each of the `count` elements of a list or a tuple.
std::vector<std::string> elementsOf(std::string_view type, size_t count) {
  if (type.ends_with(']'))
    return {count, std::string(type.substr(0, type.rfind('[')))};
  TORCH_CHECK_NOT_IMPLEMENTED(type.find('(', 1) == std::string_view::npos,
                              "on the stable ABI, an operator cannot have the nested tuple ", type)
  std::vector<std::string> types = Schema::parse(str("() -> ", type)).results;
  TORCH_CHECK_TYPE(types.size() == count, "expected ", type, " but got ", count, " values")
  return types;
}

Object makeTuple(ArrayRef<Object> elements) {
  return Object::steal(PySequence_Tuple(makeList(elements).get()));
}

/// Calls `visit` with the tag of the C++ type that stands for a type with no parts.
template <class Visitor>
auto visitType(std::string_view type, Visitor visit) {
#define TENSORLIFT_CASE(T)                                                                         \
  if (type == SchemaType<T>::name())                                                               \
    return visit(TypeTag<T>());
  TENSORLIFT_CASE(at::Tensor)
  TENSORLIFT_CASE(at::Generator)
  TENSORLIFT_CASE(Scalar)
  TENSORLIFT_CASE(ScalarType)
  TENSORLIFT_CASE(Layout)
  TENSORLIFT_CASE(MemoryFormat)
  TENSORLIFT_CASE(Device)
  TENSORLIFT_CASE(std::string)
  TENSORLIFT_CASE(double)
  TENSORLIFT_CASE(bool)
#undef TENSORLIFT_CASE
  return visit(TypeTag<int64_t>());
}

/// While torch.compile traces, a number can be symbolic. The graph is then tied to its value.
Scalar numberOf(const Object &object) {
  if (Scalar number; fromPython(object.get(), number))
    return number;
  const Object shapes =
      Object::steal(PyImport_ImportModule("torch.fx.experimental.symbolic_shapes"));
  return cast<Scalar>(shapes.attr("guard_scalar").call(object));
}

StableIValue boxObject(const Object &object, std::string_view type) {
  if (type.ends_with('?'))
    return object.isNone() ? 0 : boxOptional(boxObject(object, type.substr(0, type.size() - 1)));
  if (type.ends_with(']') || type.ends_with(')')) {
    std::vector<StableIValue> elements;
    for (const std::string &element : elementsOf(type, PySequence_Size(object.get())))
      elements.push_back(boxObject(itemOf(object, elements.size()), element));
    return box(elements);
  }
  return visitType(type, [&]<class T>(TypeTag<T>) {
    if constexpr (std::is_same_v<T, std::string>)
      return box(object.str());
    else if constexpr (std::is_same_v<T, Device>)
      return box(Device(object.str()));
    else if constexpr (std::is_same_v<T, Scalar>)
      return box(numberOf(object));
    else if constexpr (std::is_arithmetic_v<T>)
      return box(numberOf(object).to<T>());
    // A default is a plain number.
    else if (Scalar code; std::is_enum_v<T> && fromPython(object.get(), code))
      return box(code.toLong());
    else
      return box(cast<T>(object));
  });
}

Object unboxObject(StableIValue value, std::string_view type) {
  if (type.ends_with('?'))
    return value == 0 ? none() : unboxObject(unboxOptional(value), type.substr(0, type.size() - 1));
  if (type.ends_with(']') || type.ends_with(')')) {
    const auto boxed = unbox<std::vector<StableIValue>>(value);
    std::vector<Object> elements;
    for (const std::string &element : elementsOf(type, boxed.size()))
      elements.push_back(unboxObject(boxed[elements.size()], element));
    return type.ends_with(']') ? makeList(elements) : makeTuple(elements);
  }
  return visitType(type, [&]<class T>(TypeTag<T>) {
    if constexpr (std::is_same_v<T, std::string>)
      return toPython(std::string_view(unbox<T>(value)));
    else
      return toPython(unbox<T>(value));
  });
}

struct PythonKernel {
  std::string name;
  std::unique_ptr<Kernel> kernel;
  Signature signature = kernel->signature();
  Cached parameters = {};

  /// PyTorch leaves out an argument that has its default.
  Object argument(size_t index, PyObject *arguments, PyObject *keywords) {
    const Object all = Object::borrow(parameters.get([this] {
      const Object schema = pythonSchema(name);
      signature.checkAgainst(schema.str());
      return schema.attr("arguments");
    }));
    if (std::cmp_less(index, PySequence_Size(arguments)))
      return itemOf(Object::borrow(arguments), index);
    const Object parameter = itemOf(all, index);
    PyObject *given = keywords ? PyDict_GetItem(keywords, parameter.attr("name").get()) : nullptr;
    return given ? Object::borrow(given) : parameter.attr("default_value");
  }

  Object call(PyObject *arguments, PyObject *keywords) {
    std::vector<StableIValue> stack(signature.parameters.size() + signature.results.size());
    for (size_t index = 0; index < signature.parameters.size(); ++index)
      stack[index] = boxObject(argument(index, arguments, keywords), signature.parameters[index]);
    {
      const Unlock unlock;
      const DispatchModeScope scope;
      kernel->call(stack.data());
    }
    std::vector<Object> results;
    results.reserve(signature.results.size());
    for (const std::string &type : signature.results)
      results.push_back(unboxObject(stack[results.size()], type));
    if (results.size() > 1)
      return makeTuple(results);
    return results.empty() ? none() : results.front();
  }
};

PyObject *callKernel(PyObject *self, PyObject *arguments, PyObject *keywords) {
  try {
    return static_cast<PythonKernel *>(PyCapsule_GetPointer(self, nullptr))
        ->call(arguments, keywords)
        .release();
  } catch (const Error &error) {
    setError(error);
  } catch (const std::out_of_range &error) {
    setError(IndexError(error.what()));
  } catch (const std::invalid_argument &error) {
    setError(ValueError(error.what()));
  } catch (const std::exception &error) {
    setError(Error(error.what()));
  } catch (...) {
    setError(Error("Caught an unknown exception!"));
  }
  return nullptr;
}

} // namespace

Object pythonSchema(std::string_view name) {
  const size_t dot = name.find('.');
  const std::string_view overload = dot == std::string_view::npos ? "" : name.substr(dot + 1);
  return torchAttr("_C._get_schema").call({toPython(name.substr(0, dot)), toPython(overload)});
}

void registerThroughPython(const std::string &name, const char *key,
                           std::unique_ptr<Kernel> kernel) {
  constexpr int kVarargsAndKeywords = 3;
  static PyMethodDef method{"kernel", callKernel, kVarargsAndKeywords, nullptr};

  const Gil gil("a kernel with a Scalar, a Generator or a tuple");
  const Object self =
      Object::steal(PyCapsule_New(new PythonKernel{name, std::move(kernel)}, nullptr, nullptr));
  const std::string_view qualified = name;
  Object library = torchAttr("library.Library")
                       .call({toPython(qualified.substr(0, name.find("::"))), toPython("IMPL")});
  library.attr("impl").call({toPython(qualified),
                             Object::steal(PyCFunction_NewEx(&method, self.get(), nullptr)),
                             toPython(key)});
  // The registration would end with it.
  library.release();
}

} // namespace tensorlift::stable
