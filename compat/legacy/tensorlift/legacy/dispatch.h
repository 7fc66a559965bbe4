// Dispatch on `x.type()`, and the dispatch macros that are gone.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

namespace detail {

/// Every dispatch macro passes its first argument through this. As a template it yields to the
/// overload that PyTorch had until 2.5.
template <typename TypeProperties>
TENSORLIFT_OLD_NAME("dispatch on x.scalar_type(), not x.type() [aten/type-dispatch]")
auto scalar_type(const TypeProperties &type) -> decltype(type.scalarType()) {
  return type.scalarType();
}

} // namespace detail

#ifndef AT_DISPATCH_ALL_TYPES_AND_HALF
#define AT_DISPATCH_ALL_TYPES_AND_HALF(...)                                                        \
  TENSORLIFT_OLD_MACRO(                                                                            \
      "use AT_DISPATCH_ALL_TYPES_AND(at::kHalf, ...) [aten/dispatch-all-types-and-half]")          \
  AT_DISPATCH_ALL_TYPES_AND(at::ScalarType::Half, __VA_ARGS__)
#endif

#ifndef AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX
#define AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX(...)                                            \
  TENSORLIFT_OLD_MACRO(                                                                            \
      "use AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND [aten/dispatch-all-types-and-half-and-complex]")  \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(at::ScalarType::Half, __VA_ARGS__)
#endif

#ifndef AT_PRIVATE_CASE_TYPE
#include "case_type.h"
#endif

#endif
