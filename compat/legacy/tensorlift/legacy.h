// The names that PyTorch has removed, so that old code builds unchanged.
//
// This header is forced into every file, before anything else. It therefore includes nothing, and
// only names what it needs; a use is checked where PyTorch's own headers are in sight.
#pragma once

#if defined(__cplusplus) && !defined(TENSORLIFT_NO_LEGACY)

#ifndef AT_CHECK
#define AT_CHECK(...) TORCH_CHECK(__VA_ARGS__)
#endif

namespace detail {

/// Lets the dispatch macros take `x.type()`. As a template it yields to the overload that PyTorch
/// had until 2.5.
template <typename TypeProperties>
auto scalar_type(const TypeProperties &type) -> decltype(type.scalarType()) {
  return type.scalarType();
}

} // namespace detail

#endif
