#pragma once

#include <atomic>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace tensorlift {

/// The base of an object that holds its own count of owners. Counting is thread-safe.
class intrusive_ptr_target {
public:
  intrusive_ptr_target(const intrusive_ptr_target &) = delete;
  intrusive_ptr_target &operator=(const intrusive_ptr_target &) = delete;

protected:
  intrusive_ptr_target() = default;
  ~intrusive_ptr_target() = default;

private:
  template <class T>
  friend class intrusive_ptr;

  // Starts at one, for the pointer that `make_intrusive` returns.
  mutable std::atomic<size_t> owners_{1};
};

/// A shared pointer one word wide.
template <class T>
class intrusive_ptr {
public:
  intrusive_ptr() = default;
  intrusive_ptr(const intrusive_ptr &other) noexcept : target_(other.target_) {
    if (target_)
      target_->owners_.fetch_add(1, std::memory_order_relaxed);
  }
  intrusive_ptr(intrusive_ptr &&other) noexcept : target_(other.release()) {}

  intrusive_ptr &operator=(intrusive_ptr other) noexcept {
    std::swap(target_, other.target_);
    return *this;
  }

  ~intrusive_ptr() {
    static_assert(std::is_final_v<T> || std::has_virtual_destructor_v<T>,
                  "the target is deleted as a T");
    // A sole owner cannot race with anyone, so it skips the locked instruction.
    if (target_ && (target_->owners_.load(std::memory_order_acquire) == 1 ||
                    target_->owners_.fetch_sub(1, std::memory_order_acq_rel) == 1))
      delete target_;
  }

  /// Adopts the ownership that `release` gave up.
  static intrusive_ptr reclaim(T *owned) {
    intrusive_ptr pointer;
    pointer.target_ = owned;
    return pointer;
  }

  /// Gives up ownership without lowering the count.
  [[nodiscard]] T *release() noexcept { return std::exchange(target_, nullptr); }
  void reset() noexcept { *this = intrusive_ptr(); }

  T *get() const { return target_; }
  T &operator*() const { return *target_; }
  T *operator->() const { return target_; }
  explicit operator bool() const { return target_ != nullptr; }
  size_t use_count() const {
    return target_ ? target_->owners_.load(std::memory_order_acquire) : 0;
  }

private:
  T *target_ = nullptr;
};

template <class T, class... Args>
intrusive_ptr<T> make_intrusive(Args &&...args) {
  return intrusive_ptr<T>::reclaim(new T(std::forward<Args>(args)...));
}

} // namespace tensorlift
