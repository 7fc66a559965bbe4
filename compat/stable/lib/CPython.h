// The functions of CPython that this library calls.
//
// They are weak, so that a program without an interpreter links, and declared here, so that one
// library serves every version. All but the first two are in Python's own stable ABI.
#pragma once

#include <tensorlift/stable/Python.h>

#include <atomic>
#include <sys/types.h>

#define TENSORLIFT_CPYTHON __attribute__((visibility("default"), weak))

extern "C" {

TENSORLIFT_CPYTHON void *PyThreadState_GetUnchecked();
// NOLINTNEXTLINE(bugprone-reserved-identifier): its name before 3.13.
TENSORLIFT_CPYTHON void *_PyThreadState_UncheckedGet();

TENSORLIFT_CPYTHON int Py_IsInitialized();
TENSORLIFT_CPYTHON int PyGILState_Ensure();
TENSORLIFT_CPYTHON void PyGILState_Release(int);
TENSORLIFT_CPYTHON void *PyGILState_GetThisThreadState();
TENSORLIFT_CPYTHON void *PyEval_SaveThread();
TENSORLIFT_CPYTHON void PyEval_RestoreThread(void *);

TENSORLIFT_CPYTHON void Py_IncRef(PyObject *);
TENSORLIFT_CPYTHON void Py_DecRef(PyObject *);
TENSORLIFT_CPYTHON PyObject *PyImport_ImportModule(const char *);
TENSORLIFT_CPYTHON PyObject *PyObject_GetAttrString(PyObject *, const char *);
TENSORLIFT_CPYTHON PyObject *PyObject_Call(PyObject *, PyObject *arguments, PyObject *keywords);
TENSORLIFT_CPYTHON PyObject *PyObject_CallNoArgs(PyObject *);
TENSORLIFT_CPYTHON PyObject *PyObject_Str(PyObject *);
TENSORLIFT_CPYTHON PyObject *PyObject_Type(PyObject *);
TENSORLIFT_CPYTHON int PyObject_IsTrue(PyObject *);
TENSORLIFT_CPYTHON int PyObject_IsInstance(PyObject *, PyObject *type);
TENSORLIFT_CPYTHON int PyType_IsSubtype(PyObject *, PyObject *base);

TENSORLIFT_CPYTHON extern PyObject *PyExc_IndexError, *PyExc_NotImplementedError,
    *PyExc_RuntimeError, *PyExc_TypeError, *PyExc_ValueError;
TENSORLIFT_CPYTHON PyObject *PyErr_Occurred();
TENSORLIFT_CPYTHON void PyErr_Clear();
TENSORLIFT_CPYTHON void PyErr_Fetch(PyObject **type, PyObject **value, PyObject **traceback);
TENSORLIFT_CPYTHON void PyErr_NormalizeException(PyObject **, PyObject **, PyObject **);
TENSORLIFT_CPYTHON void PyErr_SetString(PyObject *type, const char *);

TENSORLIFT_CPYTHON PyObject *PyBool_FromLong(long);
TENSORLIFT_CPYTHON PyObject *PyLong_FromLongLong(long long);
TENSORLIFT_CPYTHON PyObject *PyLong_FromUnsignedLongLong(unsigned long long);
TENSORLIFT_CPYTHON long long PyLong_AsLongLongAndOverflow(PyObject *, int *overflow);
TENSORLIFT_CPYTHON unsigned long long PyLong_AsUnsignedLongLong(PyObject *);
TENSORLIFT_CPYTHON PyObject *PyFloat_FromDouble(double);
TENSORLIFT_CPYTHON double PyFloat_AsDouble(PyObject *);
TENSORLIFT_CPYTHON PyObject *PyComplex_FromDoubles(double real, double imag);
TENSORLIFT_CPYTHON double PyComplex_RealAsDouble(PyObject *);
TENSORLIFT_CPYTHON double PyComplex_ImagAsDouble(PyObject *);
TENSORLIFT_CPYTHON PyObject *PyUnicode_FromStringAndSize(const char *, ssize_t);
TENSORLIFT_CPYTHON PyObject *PyUnicode_InternFromString(const char *);
TENSORLIFT_CPYTHON const char *PyUnicode_AsUTF8AndSize(PyObject *, ssize_t *);
TENSORLIFT_CPYTHON int PyBytes_AsStringAndSize(PyObject *, char **data, ssize_t *size);
TENSORLIFT_CPYTHON PyObject *PyCapsule_New(void *, const char *name, void (*)(PyObject *));
TENSORLIFT_CPYTHON int PyCapsule_SetName(PyObject *, const char *name);
TENSORLIFT_CPYTHON void *PyCapsule_GetPointer(PyObject *, const char *name);

TENSORLIFT_CPYTHON PyObject *PyTuple_New(ssize_t);
TENSORLIFT_CPYTHON int PyTuple_SetItem(PyObject *, ssize_t, PyObject *stolen);
TENSORLIFT_CPYTHON PyObject *PyList_New(ssize_t);
TENSORLIFT_CPYTHON int PyList_SetItem(PyObject *, ssize_t, PyObject *stolen);
TENSORLIFT_CPYTHON PyObject *PyDict_New();
TENSORLIFT_CPYTHON int PyDict_SetItem(PyObject *, PyObject *key, PyObject *value);
TENSORLIFT_CPYTHON ssize_t PySequence_Size(PyObject *);
TENSORLIFT_CPYTHON PyObject *PySequence_GetItem(PyObject *, ssize_t);

} // extern "C"

namespace tensorlift::stable::python {

/// False once Python has begun to shut down. The thread that does so can still use it.
inline bool hasInterpreter() { return Py_IsInitialized != nullptr && Py_IsInitialized() != 0; }

/// Turns the exception that Python has raised into the `c10::Error` of its class.
[[noreturn]] void throwPythonError();

Object builtin(const char *name);
Object itemOf(const Object &sequence, size_t index);

/// An object that is looked up at its first use, and kept until the process ends.
///
/// A static variable would not do. The lookup can release the GIL, and a second thread would then
/// wait for the variable while it holds the GIL.
class Cached {
public:
  template <class Lookup>
  PyObject *get(Lookup lookup) {
    PyObject *object = object_.load(std::memory_order_acquire);
    if (!object) {
      object = lookup().release();
      object_.store(object, std::memory_order_release);
    }
    return object;
  }

  PyObject *torch(const char *path) {
    return get([path] { return torchAttr(path); });
  }
  PyObject *builtin(const char *name) {
    return get([name] { return python::builtin(name); });
  }

private:
  std::atomic<PyObject *> object_ = nullptr;
};

} // namespace tensorlift::stable::python
