// Access to one element in host memory. Imported memory need not be aligned, and a byte viewed as
// Bool need not be 0 or 1.
#pragma once

#include <cstring>
#include <type_traits>

namespace tensorlift::detail {

template <class T>
T loadElement(const char *address) {
  if constexpr (std::is_same_v<T, bool>) {
    return *address != 0;
  } else {
    T value;
    std::memcpy(static_cast<void *>(&value), address, sizeof value);
    return value;
  }
}

template <class T>
void storeElement(char *address, T value) {
  std::memcpy(address, &value, sizeof value);
}

} // namespace tensorlift::detail
