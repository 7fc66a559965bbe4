#pragma once

#include <utility>

namespace c10 {
inline namespace stable_abi {

/// In PyTorch this avoids counting a reference. Here it always holds one.
template <class T>
class MaybeOwned {
public:
  MaybeOwned() = default;
  static MaybeOwned owned(T value) { return MaybeOwned(std::move(value)); }
  template <class... Arguments>
  static MaybeOwned owned(std::in_place_t, Arguments &&...arguments) {
    return MaybeOwned(T(std::forward<Arguments>(arguments)...));
  }
  static MaybeOwned borrowed(const T &value) { return MaybeOwned(value); }

  const T &operator*() const { return value_; }
  const T *operator->() const { return &value_; }

private:
  explicit MaybeOwned(T value) : value_(std::move(value)) {}

  T value_;
};

} // namespace stable_abi
} // namespace c10
