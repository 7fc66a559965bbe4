#pragma once

#include <c10/macros/Macros.h>

#include <type_traits>

namespace c10 {
inline namespace without_pytorch {

/// Calls a function with each constant from 0 up to, but without, `count`.
template <int count>
struct ForcedUnroll {
  template <class Function, class... Arguments>
  C10_ALWAYS_INLINE void operator()(const Function &function, Arguments... arguments) const {
    if constexpr (count > 1)
      ForcedUnroll<count - 1>()(function, arguments...);
    function(std::integral_constant<int, count - 1>(), arguments...);
  }
};

} // namespace without_pytorch
} // namespace c10
