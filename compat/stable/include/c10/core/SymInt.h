#pragma once

#include <c10/core/ScalarType.h>
#include <c10/util/OptionalArrayRef.h>

namespace c10 {
inline namespace stable_abi {

/// An integer that a schema calls `SymInt`. The stable ABI carries only its concrete value.
class SymInt {
public:
  constexpr SymInt(int64_t value = 0) : value_(value) {}
  constexpr operator int64_t() const { return value_; }
  operator Scalar() const { return value_; }

  constexpr std::optional<int64_t> maybe_as_int() const { return value_; }
  constexpr int64_t as_int_unchecked() const { return value_; }
  constexpr int64_t expect_int() const { return value_; }
  constexpr int64_t guard_int(const char * /*file*/, int64_t /*line*/) const { return value_; }
  constexpr bool is_symbolic() const { return false; }

  constexpr bool sym_eq(SymInt other) const { return value_ == other.value_; }
  constexpr bool sym_ne(SymInt other) const { return value_ != other.value_; }
  constexpr bool sym_lt(SymInt other) const { return value_ < other.value_; }
  constexpr bool sym_le(SymInt other) const { return value_ <= other.value_; }
  constexpr bool sym_gt(SymInt other) const { return value_ > other.value_; }
  constexpr bool sym_ge(SymInt other) const { return value_ >= other.value_; }

  constexpr SymInt min(SymInt other) const { return other.value_ < value_ ? other : *this; }
  constexpr SymInt max(SymInt other) const { return other.value_ > value_ ? other : *this; }
  constexpr SymInt &operator+=(SymInt other) { return *this = value_ + other.value_; }
  constexpr SymInt &operator-=(SymInt other) { return *this = value_ - other.value_; }
  constexpr SymInt &operator*=(SymInt other) { return *this = value_ * other.value_; }
  constexpr SymInt &operator/=(SymInt other) { return *this = value_ / other.value_; }

private:
  int64_t value_;
};

using SymIntArrayRef = ArrayRef<SymInt>;
using OptionalSymIntArrayRef = OptionalArrayRef<SymInt>;

inline SymIntArrayRef fromIntArrayRefSlow(IntArrayRef list) {
  return {reinterpret_cast<const SymInt *>(list.data()), list.size()};
}
inline SymIntArrayRef fromIntArrayRefUnchecked(IntArrayRef list) {
  return fromIntArrayRefSlow(list);
}
inline IntArrayRef asIntArrayRefUnchecked(SymIntArrayRef list) {
  return {reinterpret_cast<const int64_t *>(list.data()), list.size()};
}
inline std::optional<IntArrayRef> asIntArrayRefSlowOpt(SymIntArrayRef list) {
  return asIntArrayRefUnchecked(list);
}

} // namespace stable_abi
} // namespace c10

#define C10_AS_INTARRAYREF_SLOW(list) ::c10::asIntArrayRefUnchecked(list)
#define TORCH_SYM_CHECK(...) TORCH_CHECK(__VA_ARGS__)
