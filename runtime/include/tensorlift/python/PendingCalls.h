// Calls into Python from places that can neither wait for the GIL nor throw.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// False also once the interpreter has shut down.
inline bool holdsGil() { return Py_IsInitialized() && PyGILState_Check(); }

/// Runs `action`, and reports an exception as Python reports one from `__del__`.
template <class Action>
void reportIfThrows(const Action &action) noexcept {
  try {
    action();
  } catch (const std::exception &error) {
    const pybind11::error_scope earlier;
    PyErr_SetString(PyExc_RuntimeError, error.what());
    PyErr_WriteUnraisable(nullptr);
  }
}

/// Work that needs the GIL, left by threads that lack it. They must not wait for it, since its
/// holder may be waiting for them, as in a parallel loop.
class PendingCalls {
public:
  /// `call` runs at the next `run`, which the interpreter is also asked to make.
  static void add(std::function<void()> call) {
    if (!Py_IsInitialized())
      return;
    PendingCalls &self = instance();
    {
      const std::lock_guard<std::mutex> lock(self.mutex_);
      self.calls_.push_back(std::move(call));
      self.any_ = true;
    }
    if (!self.scheduled_.exchange(true) && Py_AddPendingCall(runForInterpreter, nullptr) != 0)
      self.scheduled_ = false;
  }

  /// Needs the GIL.
  static void run() noexcept {
    PendingCalls &self = instance();
    if (!self.any_)
      return;
    std::vector<std::function<void()>> calls;
    {
      const std::lock_guard<std::mutex> lock(self.mutex_);
      calls.swap(self.calls_);
      self.any_ = false;
    }
    for (const auto &call : calls)
      reportIfThrows(call);
  }

private:
  /// Never destroyed, since global tensors may be released after it.
  static PendingCalls &instance() {
    static auto &self = *new PendingCalls;
    return self;
  }

  static int runForInterpreter(void *) {
    instance().scheduled_ = false;
    run();
    return 0;
  }

  std::mutex mutex_;
  std::vector<std::function<void()>> calls_;
  std::atomic<bool> any_{false};
  std::atomic<bool> scheduled_{false};
};

} // namespace tensorlift::python
#pragma GCC visibility pop
