#pragma once

#include <c10/core/ScalarType.h>

namespace c10 {
inline namespace without_pytorch {

using ::tensorlift::convert;

/// Throws if the value does not fit.
template <class To, class From>
To checked_convert(From value, const char * /*name*/) {
  return Scalar(value).to<To>();
}

} // namespace without_pytorch
} // namespace c10
