#pragma once

#include <c10/core/ScalarType.h>

namespace c10 {
inline namespace without_pytorch {

template <class To, class From>
C10_HOST_DEVICE To bit_cast(const From &from) {
  return ::tensorlift::detail::bitCast<To>(from);
}

} // namespace without_pytorch
} // namespace c10
