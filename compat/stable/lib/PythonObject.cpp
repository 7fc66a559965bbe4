// References to Python objects, and exceptions in both directions.
#include "CPython.h"

namespace tensorlift::stable::python {
namespace {

/// Calls `visit(TypeTag<E>(), pythonClass)` for each class of error but `Error` itself.
template <class Visitor>
void forEachErrorClass(Visitor visit) {
  static Cached outOfMemory, linAlg;
  visit(TypeTag<IndexError>(), PyExc_IndexError);
  visit(TypeTag<ValueError>(), PyExc_ValueError);
  visit(TypeTag<TypeError>(), PyExc_TypeError);
  visit(TypeTag<NotImplementedError>(), PyExc_NotImplementedError);
  // If PyTorch cannot be imported, that must not be found out again here.
  if (PyObject *torch = PyImport_ImportModule("torch")) {
    Py_DecRef(torch);
    visit(TypeTag<OutOfMemoryError>(), outOfMemory.torch("OutOfMemoryError"));
    visit(TypeTag<c10::LinAlgError>(), linAlg.torch("linalg.LinAlgError"));
  }
  PyErr_Clear();
}

} // namespace

void throwPythonError() {
  PyObject *type = nullptr, *value = nullptr, *traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  TORCH_CHECK(type, "a call into Python failed without an exception")
  PyErr_NormalizeException(&type, &value, &traceback);
  Py_DecRef(type);
  Py_DecRef(traceback);
  const Object exception = Object::steal(value);
  const std::string message = exception.str();
  forEachErrorClass([&]<class E>(TypeTag<E>, PyObject *pythonClass) {
    if (PyObject_IsInstance(exception.get(), pythonClass) == 1)
      throw E(message);
  });
  throw Error(message);
}

void setError(const Error &error) {
  PyErr_Clear();
  PyObject *chosen = PyExc_RuntimeError;
  forEachErrorClass([&]<class E>(TypeTag<E>, PyObject *pythonClass) {
    if (dynamic_cast<const E *>(&error))
      chosen = pythonClass;
  });
  PyErr_SetString(chosen, error.what());
}

Object::~Object() {
  if (object_)
    Py_DecRef(object_);
}

Object Object::steal(PyObject *object) {
  if (!object)
    throwPythonError();
  Object result;
  result.object_ = object;
  return result;
}

Object Object::borrow(PyObject *object) {
  if (!object)
    return {};
  Py_IncRef(object);
  return steal(object);
}

Object Object::attr(const char *name) const { return steal(PyObject_GetAttrString(object_, name)); }

Object Object::call(ArrayRef<Object> arguments) const {
  const Object tuple = steal(PyTuple_New(std::ssize(arguments)));
  for (ssize_t i = 0; i < std::ssize(arguments); ++i)
    PyTuple_SetItem(tuple.get(), i, Object(arguments[i]).release());
  return steal(PyObject_Call(object_, tuple.get(), nullptr));
}

bool Object::isNone() const { return object_ == none().get(); }

bool Object::isTrue() const {
  const int truth = PyObject_IsTrue(object_);
  if (truth < 0)
    throwPythonError();
  return truth != 0;
}

std::string Object::str() const {
  const Object text = steal(PyObject_Str(object_));
  ssize_t size = 0;
  const char *data = PyUnicode_AsUTF8AndSize(text.get(), &size);
  if (!data)
    throwPythonError();
  return {data, static_cast<size_t>(size)};
}

Object none() {
  static Cached none;
  return Object::borrow(none.builtin("None"));
}

Object makeList(ArrayRef<Object> elements) {
  Object list = Object::steal(PyList_New(std::ssize(elements)));
  for (ssize_t i = 0; i < std::ssize(elements); ++i)
    PyList_SetItem(list.get(), i, Object(elements[i]).release());
  return list;
}

Object itemOf(const Object &sequence, size_t index) {
  return Object::steal(PySequence_GetItem(sequence.get(), static_cast<ssize_t>(index)));
}

Object builtin(const char *name) {
  return Object::steal(PyImport_ImportModule("builtins")).attr(name);
}

Object torchAttr(std::string_view path) {
  static Cached torch;
  Object object =
      Object::borrow(torch.get([] { return Object::steal(PyImport_ImportModule("torch")); }));
  for (size_t begin = 0, end = 0; end != std::string_view::npos; begin = end + 1) {
    end = path.find('.', begin);
    object = object.attr(std::string(path.substr(begin, end - begin)).c_str());
  }
  return object;
}

} // namespace tensorlift::stable::python
