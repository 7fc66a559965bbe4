// Calls into Python, for what the stable shim cannot do. It needs no <Python.h>, and ties the
// extension to no version of Python.
//
// Everything but the three guards needs the GIL, and throws `c10::Error` if Python raises.
#pragma once

#include <ATen/core/Tensor.h>

#include <string>
#include <string_view>
#include <utility>

struct _object; // NOLINT(bugprone-reserved-identifier): Python's name.
using PyObject = _object;

namespace tensorlift::stable::python {

/// Holds the GIL until the end of the scope. Throws, and says that `purpose` was the reason, if
/// there is no interpreter or if waiting for the GIL could be a deadlock.
class Gil {
public:
  explicit Gil(const char *purpose);
  Gil(const Gil &) = delete;
  Gil &operator=(const Gil &) = delete;
  ~Gil();

  /// Whether this thread holds the GIL.
  static bool isHeld();
  /// Whether this thread is one of Python's, which can always wait for the GIL.
  static bool isPythonThread();
  /// Whether this thread is one of those, or a `Worker`.
  static bool canWait();

private:
  bool wasHeld_;
  int state_ = 0;
};

/// Releases the GIL until the end of the scope, if this thread holds it.
class Unlock {
public:
  Unlock();
  Unlock(const Unlock &) = delete;
  Unlock &operator=(const Unlock &) = delete;
  ~Unlock();

private:
  void *thread_;
};

/// Promises that the thread which waits for this one does not hold the GIL, if `isSafe`.
class Worker {
public:
  explicit Worker(bool isSafe = true);
  Worker(const Worker &) = delete;
  Worker &operator=(const Worker &) = delete;
  ~Worker();

private:
  bool wasWorker_;
};

/// One reference to a Python object, or none.
class Object {
public:
  Object() = default;
  Object(const Object &other) : Object(borrow(other.object_)) {}
  Object(Object &&other) noexcept : object_(other.release()) {}
  Object &operator=(Object other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Object();

  /// Takes the result of a function of Python's C API, and throws if that has failed.
  static Object steal(PyObject *object);
  static Object borrow(PyObject *object);

  PyObject *get() const { return object_; }
  PyObject *release() { return std::exchange(object_, nullptr); }

  Object attr(const char *name) const;
  Object call(ArrayRef<Object> arguments = {}) const;
  bool isNone() const;
  bool isTrue() const;
  std::string str() const;

private:
  PyObject *object_ = nullptr;
};

Object none();
Object makeList(ArrayRef<Object> elements);
/// `torchAttr("cuda.is_available")` is `torch.cuda.is_available`.
Object torchAttr(std::string_view path);

/// Raises the exception that PyTorch would raise for `error`.
void setError(const Error &error);

/// An undefined tensor becomes None.
Object toPython(const at::Tensor &tensor);
Object toPython(const at::Generator &generator);
Object toPython(const Scalar &value);
Object toPython(ScalarType type);
Object toPython(Layout layout);
Object toPython(MemoryFormat format);
Object toPython(Device device);
Object toPython(std::string_view text);
inline Object toPython(const char *text) { return toPython(std::string_view(text)); }

/// These return false if `object` is of another type.
bool fromPython(PyObject *object, at::Tensor &tensor);
bool fromPython(PyObject *object, at::Generator &generator);
bool fromPython(PyObject *object, Scalar &value);
bool fromPython(PyObject *object, ScalarType &type);
bool fromPython(PyObject *object, Layout &layout);
bool fromPython(PyObject *object, MemoryFormat &format);
bool fromPython(PyObject *object, Device &device);

/// Like `fromPython`, but throws for another type. None is an undefined tensor.
template <class T>
T cast(const Object &object) {
  T value{};
  const bool isUndefined = std::is_same_v<T, at::Tensor> && object.isNone();
  TORCH_CHECK_TYPE(isUndefined || fromPython(object.get(), value), "PyTorch unexpectedly returned ",
                   object.str())
  return value;
}

} // namespace tensorlift::stable::python
