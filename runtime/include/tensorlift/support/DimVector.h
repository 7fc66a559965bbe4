#pragma once

#include <tensorlift/support/ArrayRef.h>

#include <cstring>
#include <utility>

namespace tensorlift {

/// One integer per dimension. Up to `kInlineDims` of them need no allocation.
class DimVector {
public:
  static constexpr size_t kInlineDims = 6;

  DimVector() = default;
  DimVector(std::initializer_list<int64_t> values) : DimVector(IntArrayRef(values)) {}

  explicit DimVector(size_t size, int64_t value = 0) {
    generate(size, [value](size_t) { return value; });
  }
  explicit DimVector(IntArrayRef values) {
    generate(values.size(), [values](size_t index) { return values[index]; });
  }

  DimVector(const DimVector &other) : DimVector(IntArrayRef(other)) {}
  DimVector(DimVector &&other) noexcept { take(other); }

  DimVector &operator=(DimVector other) noexcept {
    freeHeap();
    take(other);
    return *this;
  }

  ~DimVector() { freeHeap(); }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int64_t *data() { return data_; }
  const int64_t *data() const { return data_; }
  int64_t *begin() { return data_; }
  const int64_t *begin() const { return data_; }
  int64_t *end() { return data_ + size_; }
  const int64_t *end() const { return data_ + size_; }
  int64_t &operator[](size_t index) { return data_[index]; }
  const int64_t &operator[](size_t index) const { return data_[index]; }
  int64_t &back() { return data_[size_ - 1]; }

  void push_back(int64_t value) {
    if (TENSORLIFT_UNLIKELY(size_ == capacity_))
      grow(2 * size_t{capacity_});
    data_[size_++] = value;
  }

  friend std::ostream &operator<<(std::ostream &out, const DimVector &dims) {
    return out << IntArrayRef(dims);
  }

private:
  bool isInline() const { return data_ == inline_; }

  template <class Element>
  void generate(size_t size, Element element) {
    // With a constant bound the loop unrolls. As a vector loop or a call to memcpy, its set-up
    // would cost more than the work.
    for (size_t i = 0; i < kInlineDims; ++i)
      inline_[i] = i < size ? element(i) : 0;
    if (TENSORLIFT_UNLIKELY(size > kInlineDims)) {
      grow(size);
      for (size_t i = 0; i < size; ++i)
        data_[i] = element(i);
    }
    size_ = static_cast<uint32_t>(size);
  }

  void grow(size_t capacity);

  void freeHeap() {
    if (!isInline())
      delete[] data_;
  }

  void take(DimVector &other) {
    std::memcpy(inline_, other.inline_, sizeof inline_);
    data_ = other.isInline() ? inline_ : other.data_;
    other.data_ = other.inline_;
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, kInlineDims);
  }

  int64_t inline_[kInlineDims] = {};
  int64_t *data_ = inline_;
  uint32_t size_ = 0;
  uint32_t capacity_ = kInlineDims;
};

} // namespace tensorlift
