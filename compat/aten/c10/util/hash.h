// Hashes of values and of their containers. The numbers are PyTorch's.
#pragma once

#include <c10/util/ArrayRef.h>

#include <functional>
#include <tuple>

namespace c10 {
inline namespace without_pytorch {

inline size_t hash_combine(size_t seed, size_t value) {
  return seed ^ (value + 0x9e3779b9 + (seed << 6U) + (seed >> 2U));
}

/// Uses `std::hash<T>`, or else `T::hash(value)`.
template <class T>
struct hash {
  size_t operator()(const T &value) const {
    if constexpr (std::is_default_constructible_v<std::hash<T>>)
      return std::hash<T>()(value);
    else
      return T::hash(value);
  }
};

template <class First, class... Rest>
size_t get_hash(const First &first, const Rest &...rest) {
  size_t result = hash<First>()(first);
  ((result = hash_combine(hash<Rest>()(rest), result)), ...);
  return result;
}

template <class... Types>
struct hash<std::tuple<Types...>> {
  size_t operator()(const std::tuple<Types...> &values) const {
    return std::apply([](const auto &...each) { return get_hash(each...); }, values);
  }
};

template <class First, class Second>
struct hash<std::pair<First, Second>> : hash<std::tuple<First, Second>> {};

template <class T>
struct hash<ArrayRef<T>> {
  size_t operator()(ArrayRef<T> list) const {
    size_t result = 0;
    for (const T &element : list)
      result = hash_combine(result, get_hash(element));
    return result;
  }
};

template <class T>
struct hash<std::vector<T>> : hash<ArrayRef<T>> {};

} // namespace without_pytorch
} // namespace c10
