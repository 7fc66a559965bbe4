#pragma once

#include <optional>
#include <type_traits>
#include <utility>

namespace c10 {
inline namespace without_pytorch {

/// Calls a function at the end of the scope, unless it has been released or moved from.
template <class Function>
class scope_exit {
public:
  explicit scope_exit(Function function) : function_(std::move(function)) {}
  scope_exit(scope_exit &&other) noexcept : function_(std::move(other.function_)) {
    other.release();
  }
  ~scope_exit() {
    if (function_)
      (*function_)();
  }

  void release() { function_.reset(); }

private:
  std::optional<Function> function_;
};

template <class Function>
scope_exit<std::decay_t<Function>> make_scope_exit(Function &&function) {
  return scope_exit<std::decay_t<Function>>(std::forward<Function>(function));
}

} // namespace without_pytorch
} // namespace c10
