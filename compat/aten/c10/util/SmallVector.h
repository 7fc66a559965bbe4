#pragma once

#include <c10/util/ArrayRef.h>

#include <vector>

namespace c10 {
inline namespace without_pytorch {

template <typename T>
class SmallVectorImpl : public std::vector<T> {
public:
  using std::vector<T>::vector;

  T pop_back_val() {
    T last = std::move(this->back());
    this->pop_back();
    return last;
  }
  void append(size_t count, const T &value) { this->insert(this->end(), count, value); }
  void append(std::initializer_list<T> list) { this->insert(this->end(), list); }
  void append(ArrayRef<T> list) { append(list.begin(), list.end()); }
  template <typename Iterator, typename = decltype(*std::declval<Iterator>())>
  void append(Iterator begin, Iterator end) {
    this->insert(this->end(), begin, end);
  }
};

/// Has the interface of PyTorch's, but keeps even its first `N` elements on the heap.
template <typename T, unsigned N = 0>
class SmallVector : public SmallVectorImpl<T> {
public:
  using SmallVectorImpl<T>::SmallVectorImpl;
  SmallVector() = default;
  explicit SmallVector(ArrayRef<T> list) : SmallVectorImpl<T>(list.begin(), list.end()) {}
};

inline constexpr size_t kDimVectorStaticSize = 5;
using DimVector = SmallVector<int64_t, kDimVectorStaticSize>;

} // namespace without_pytorch
} // namespace c10
