#pragma once

#include <c10/macros/Macros.h>

#include <iterator>
#include <type_traits>

namespace c10 {
inline namespace without_pytorch {

/// The integers from `first` up to, but without, `last`.
template <typename T>
struct integer_range {
  struct iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T *;
    using reference = T;

    T value;

    constexpr T operator*() const { return value; }
    constexpr iterator &operator++() {
      ++value;
      return *this;
    }
    constexpr iterator operator++(int) { return {value++}; }
    constexpr bool operator==(iterator other) const { return value == other.value; }
    constexpr bool operator!=(iterator other) const { return value != other.value; }
  };

  constexpr iterator begin() const { return {first}; }
  constexpr iterator end() const { return {last < first ? first : last}; }

  T first, last;
};

/// The integers have the type of `end`.
template <typename Begin, typename End, typename = std::enable_if_t<std::is_integral_v<End>>>
constexpr integer_range<End> irange(Begin begin, End end) {
  return {static_cast<End>(begin), end};
}
template <typename End, typename = std::enable_if_t<std::is_integral_v<End>>>
constexpr integer_range<End> irange(End end) {
  return {End(), end};
}

} // namespace without_pytorch
} // namespace c10
