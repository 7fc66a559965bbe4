#pragma once

#include <tensorlift/python/CallStreams.h>
#include <tensorlift/python/Framework.h>
#include <tensorlift/python/PendingCalls.h>

#pragma GCC visibility push(hidden)
namespace tensorlift::python {

/// What the tensor arguments of one call from Python have settled: which library gets the results,
/// and which stream each GPU uses. It lasts until the results have been converted.
class CallScope {
public:
  /// The scope of the running call, or null if it has loaded no tensor.
  static CallScope *current() {
    // A call made from a Python callback has a different frame, and so gets a scope of its own.
    return innermost() && innermost()->frame_ == PyEval_GetFrame() ? innermost() : nullptr;
  }

  /// The scope of the running call, begun if need be. Null outside a bound function.
  static CallScope *enter(const Framework &framework) {
    if (CallScope *scope = current())
      return scope;
    auto *scope = new CallScope(framework);
    const pybind11::capsule owner(scope, [](void *self) { delete static_cast<CallScope *>(self); });
    // A caster would not live long enough: the one for a list element is gone before the call.
    try {
      pybind11::detail::loader_life_support::add_patient(owner);
    } catch (const pybind11::cast_error &) {
      return nullptr;
    }
    return scope;
  }

  CallScope(const CallScope &) = delete;
  CallScope &operator=(const CallScope &) = delete;

  /// That of the first tensor argument.
  const Framework &framework() const { return framework_; }

  CallStreams &streams() { return streams_; }

  /// Counts the returns to Python. What was learned of a Python object holds until this changes.
  static uint64_t returnCount() { return returns().load(std::memory_order_relaxed); }

  /// Comes before Python code runs again.
  static void returnToPython() {
    PendingCalls::run();
    returns().fetch_add(1, std::memory_order_relaxed);
  }

private:
  explicit CallScope(const Framework &framework)
      : framework_(framework), frame_(PyEval_GetFrame()), outer_(std::exchange(innermost(), this)) {
  }

  ~CallScope() {
    innermost() = outer_;
    reportIfThrows([this] { streams_.finish(); });
    returnToPython();
  }

  static std::atomic<uint64_t> &returns() {
    static std::atomic<uint64_t> count{1};
    return count;
  }

  static CallScope *&innermost() {
    thread_local CallScope *scope = nullptr;
    return scope;
  }

  Framework framework_;
  const void *frame_;
  CallScope *outer_;
  CallStreams streams_;
};

} // namespace tensorlift::python
#pragma GCC visibility pop
