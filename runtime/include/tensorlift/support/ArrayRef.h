#pragma once

#include <tensorlift/support/Error.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <ostream>
#include <vector>

namespace tensorlift {

/// A borrowed, read-only run of elements. Use it for parameters; keep `vec()` instead of it.
template <class T>
class ArrayRef {
public:
  using value_type = T;
  using size_type = size_t;
  using iterator = const T *;
  using const_iterator = const T *;
  using reverse_iterator = std::reverse_iterator<iterator>;

  constexpr ArrayRef() = default;
  constexpr ArrayRef(const T &element) : data_(&element), size_(1) {}
  constexpr ArrayRef(const T *data, size_t size) : data_(data), size_(size) {}
  constexpr ArrayRef(const T *begin, const T *end) : data_(begin), size_(end - begin) {}
  constexpr ArrayRef(const std::initializer_list<T> &list)
      : ArrayRef(std::data(list), list.size()) {}

  template <size_t N>
  constexpr ArrayRef(const T (&array)[N]) : data_(array), size_(N) {}

  /// Any contiguous container: `std::vector`, `std::array`, `c10::IntArrayRef`.
  template <class Container, class = std::enable_if_t<std::is_same_v<
                                 decltype(std::declval<const Container &>().data()), const T *>>>
  constexpr ArrayRef(const Container &container)
      : data_(container.data()), size_(container.size()) {}

  constexpr const T *data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr iterator begin() const { return data_; }
  constexpr iterator end() const { return data_ + size_; }
  constexpr iterator cbegin() const { return begin(); }
  constexpr iterator cend() const { return end(); }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }

  constexpr const T &operator[](size_t index) const { return data_[index]; }
  const T &at(size_t index) const {
    TENSORLIFT_CHECK_INDEX(index < size_, "index ", index, " is out of range for a list of ", size_,
                           " elements");
    return data_[index];
  }
  const T &front() const { return at(0); }
  const T &back() const { return at(empty() ? 0 : size_ - 1); }

  ArrayRef slice(size_t start, size_t count) const {
    TENSORLIFT_CHECK_INDEX(start <= size_ && count <= size_ - start, "cannot take ", count,
                           " elements from index ", start, " of a list of ", size_);
    return ArrayRef(data_ + start, count);
  }
  ArrayRef slice(size_t start) const { return slice(start, start < size_ ? size_ - start : 0); }

  std::vector<T> vec() const { return std::vector<T>(begin(), end()); }

  constexpr bool equals(ArrayRef other) const {
    if (size_ != other.size_)
      return false;
    for (size_t i = 0; i < size_; ++i)
      if (data_[i] != other.data_[i])
        return false;
    return true;
  }

  friend constexpr bool operator==(ArrayRef a, ArrayRef b) { return a.equals(b); }
  friend constexpr bool operator!=(ArrayRef a, ArrayRef b) { return !a.equals(b); }

  friend std::ostream &operator<<(std::ostream &out, ArrayRef list) {
    out << '[';
    for (size_t i = 0; i < list.size(); ++i)
      out << (i ? ", " : "") << list[i];
    return out << ']';
  }

private:
  const T *data_ = nullptr;
  size_t size_ = 0;
};

using IntArrayRef = ArrayRef<int64_t>;

} // namespace tensorlift
