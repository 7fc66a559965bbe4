#pragma once

#include <c10/util/ArrayRef.h>

#include <memory>
#include <utility>
#include <vector>

namespace c10 {
inline namespace stable_abi {

/// A list whose copies share their elements, as those of a Python list do.
template <class T>
class List {
public:
  using value_type = T;
  using size_type = size_t;
  // NOLINTNEXTLINE(readability-redundant-typename): C++17 needs it.
  using iterator = typename std::vector<T>::iterator;
  using const_iterator = iterator;

  List() = default;
  List(std::initializer_list<T> elements) { elements_->assign(elements); }
  explicit List(ArrayRef<T> elements) { elements_->assign(elements.begin(), elements.end()); }
  explicit List(std::vector<T> elements) { *elements_ = std::move(elements); }
  // Declared so that a move is a copy, and leaves a usable list behind.
  List(const List &) = default;
  List &operator=(const List &) = default;

  size_t size() const { return elements_->size(); }
  bool empty() const { return elements_->empty(); }
  auto begin() const { return elements_->begin(); }
  auto end() const { return elements_->end(); }
  decltype(auto) operator[](size_t index) const { return elements_->at(index); }
  T get(size_t index) const { return elements_->at(index); }
  std::vector<T> vec() const { return *elements_; }
  /// ATen takes a list wherever it takes an `ITensorListRef`.
  operator ArrayRef<T>() const { return *elements_; }
  List copy() const { return List(vec()); }

  void set(size_t index, T value) const { elements_->at(index) = std::move(value); }
  void push_back(T value) const { elements_->push_back(std::move(value)); }
  template <class... Args>
  void emplace_back(Args &&...args) const {
    elements_->emplace_back(std::forward<Args>(args)...);
  }
  void append(const List &other) const {
    const std::vector<T> more = other.vec();
    elements_->insert(end(), more.begin(), more.end());
  }
  iterator insert(iterator at, T value) const { return elements_->insert(at, std::move(value)); }
  iterator erase(iterator at) const { return elements_->erase(at); }
  iterator erase(iterator first, iterator last) const { return elements_->erase(first, last); }
  T extract(size_t index) const { return std::exchange(elements_->at(index), T()); }
  void pop_back() const { elements_->pop_back(); }
  void reserve(size_t size) const { elements_->reserve(size); }
  void resize(size_t size, const T &value = T()) const { elements_->resize(size, value); }
  void clear() const { elements_->clear(); }

private:
  std::shared_ptr<std::vector<T>> elements_ = std::make_shared<std::vector<T>>();
};

} // namespace stable_abi
} // namespace c10
