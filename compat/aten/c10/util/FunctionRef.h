#pragma once

#include <functional>

namespace c10 {
inline namespace without_pytorch {

/// Borrows a function, for the length of a call.
template <class Signature>
struct function_ref : std::function<Signature> {
  function_ref() = default;
  function_ref(std::nullptr_t) {}
  template <class Function,
            class = std::enable_if_t<!std::is_same_v<std::decay_t<Function>, function_ref>>>
  function_ref(Function &&function) : std::function<Signature>(std::ref(function)) {}
};

} // namespace without_pytorch
} // namespace c10
