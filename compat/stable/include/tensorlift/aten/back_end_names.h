// What the stable back end adds to the names that both back ends share.
#pragma once

#include <tensorlift/core/TensorOptions.h>
#include <tensorlift/stable/DeviceGuard.h>
#include <tensorlift/stable/Storage.h>
#include <tensorlift/support/WrapDim.h>

/// Only PyTorch's own telemetry reads this.
#define C10_LOG_API_USAGE_ONCE(...) static_cast<void>(0);
#define TORCH_CHECK_LINALG(...) TENSORLIFT_ATEN_CHECK(LinAlgError, __VA_ARGS__)

namespace c10 {

using ::tensorlift::maybe_wrap_dim;

inline constexpr auto kSparse = ::tensorlift::Layout::Sparse;
inline constexpr auto kSparseCsr = ::tensorlift::Layout::SparseCsr;
inline constexpr auto kSparseCsc = ::tensorlift::Layout::SparseCsc;
inline constexpr auto kSparseBsr = ::tensorlift::Layout::SparseBsr;
inline constexpr auto kSparseBsc = ::tensorlift::Layout::SparseBsc;
inline constexpr auto kMkldnn = ::tensorlift::Layout::Mkldnn;
inline constexpr auto kJagged = ::tensorlift::Layout::Jagged;

inline namespace stable_abi {

struct LinAlgError : ::tensorlift::Error {
  using Error::Error;
};

template <class Container>
std::string Join(const std::string &separator, const Container &elements) {
  std::string text;
  size_t count = 0;
  for (const auto &element : elements)
    text += ::tensorlift::str(count++ > 0 ? separator : "", element);
  return text;
}

inline std::string toString(const ::tensorlift::TensorOptions &options) {
  return ::tensorlift::str(options);
}

inline ::tensorlift::TensorOptions layout(::tensorlift::Layout layout) { return layout; }
inline ::tensorlift::TensorOptions requires_grad(bool required = true) {
  return ::tensorlift::TensorOptions().requires_grad(required);
}
inline ::tensorlift::TensorOptions device_index(int64_t index) {
  return ::tensorlift::TensorOptions().device_index(index);
}

} // namespace stable_abi
} // namespace c10
