#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace tensorlift {

/// What an owner adds to the count. The two kinds share one word, so that a loan costs one atomic
/// operation and not two.
enum class OwnerKind : uint64_t { Ordinary = 1, Loan = uint64_t{1} << 32 };

/// The base of an object that holds its own count of owners. Counting is thread-safe.
class intrusive_ptr_target {
public:
  intrusive_ptr_target(const intrusive_ptr_target &) = delete;
  intrusive_ptr_target &operator=(const intrusive_ptr_target &) = delete;

protected:
  intrusive_ptr_target() = default;
  ~intrusive_ptr_target() = default;

  bool isOnLoan() const { return owners_.load(std::memory_order_acquire) >> 32 != 0; }

private:
  template <class T, OwnerKind>
  friend class intrusive_ptr;

  // Starts at one, for the pointer that `make_intrusive` returns.
  mutable std::atomic<uint64_t> owners_{1};
};

/// A shared pointer one word wide.
template <class T, OwnerKind Kind = OwnerKind::Ordinary>
class intrusive_ptr {
public:
  intrusive_ptr() = default;
  intrusive_ptr(const intrusive_ptr &other) noexcept : intrusive_ptr(reclaim_copy(other.target_)) {}
  intrusive_ptr(intrusive_ptr &&other) noexcept : target_(other.release()) {}

  intrusive_ptr &operator=(intrusive_ptr other) noexcept {
    std::swap(target_, other.target_);
    return *this;
  }

  ~intrusive_ptr() {
    static_assert(std::is_final_v<T> || std::has_virtual_destructor_v<T>,
                  "the target is deleted as a T");
    // A sole owner cannot race with anyone, so it skips the locked instruction.
    if (target_ && (target_->owners_.load(std::memory_order_acquire) == kShare ||
                    target_->owners_.fetch_sub(kShare, std::memory_order_acq_rel) == kShare))
      delete target_;
  }

  /// Adopts the ownership that `release` gave up.
  static intrusive_ptr reclaim(T *owned) noexcept {
    intrusive_ptr pointer;
    pointer.target_ = owned;
    return pointer;
  }

  /// Becomes one more owner of a target that has one already.
  static intrusive_ptr reclaim_copy(T *borrowed) noexcept {
    if (borrowed)
      borrowed->owners_.fetch_add(kShare, std::memory_order_relaxed);
    return reclaim(borrowed);
  }

  /// Gives up ownership without lowering the count.
  [[nodiscard]] T *release() noexcept { return std::exchange(target_, nullptr); }
  void reset() noexcept { *this = intrusive_ptr(); }

  T *get() const { return target_; }
  T &operator*() const { return *target_; }
  T *operator->() const { return target_; }
  explicit operator bool() const { return target_ != nullptr; }

  size_t use_count() const {
    const uint64_t owners = target_ ? target_->owners_.load(std::memory_order_acquire) : 0;
    return (owners >> 32) + (owners & UINT32_MAX);
  }

private:
  static constexpr auto kShare = static_cast<uint64_t>(Kind);

  T *target_ = nullptr;
};

template <class T, class... Args>
intrusive_ptr<T> make_intrusive(Args &&...args) {
  return intrusive_ptr<T>::reclaim(new T(std::forward<Args>(args)...));
}

} // namespace tensorlift
