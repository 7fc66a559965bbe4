#pragma once

#include <tensorlift/support/Macros.h>

#include <complex>
#include <ostream>
#include <type_traits>

namespace tensorlift {

/// A complex number with the layout of `std::complex<T>` that also works in device code. It is
/// aligned as PyTorch's is, since kernels read it as a `float2`.
template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;

  // Public, as in PyTorch, where kernels read them.
  T real_ = T();
  T imag_ = T();

  constexpr complex() = default;
  TENSORLIFT_HOST_DEVICE constexpr complex(T real, T imag = T()) : real_(real), imag_(imag) {}
  constexpr complex(const std::complex<T> &z) : real_(z.real()), imag_(z.imag()) {}

  template <class U, std::enable_if_t<sizeof(U) < sizeof(T), int> = 0>
  TENSORLIFT_HOST_DEVICE constexpr complex(const complex<U> &z)
      : real_(z.real()), imag_(z.imag()) {}
  template <class U, std::enable_if_t<sizeof(U) >= sizeof(T), int> = 0>
  TENSORLIFT_HOST_DEVICE constexpr explicit complex(const complex<U> &z)
      : real_(static_cast<T>(z.real())), imag_(static_cast<T>(z.imag())) {}

  template <class U, std::enable_if_t<sizeof(U) != sizeof(T), int> = 0>
  constexpr explicit complex(const std::complex<U> &z) : complex(complex<U>(z)) {}

  template <class U>
  TENSORLIFT_HOST_DEVICE constexpr complex &operator=(const complex<U> &z) {
    return *this = complex(z);
  }

  constexpr explicit operator std::complex<T>() const { return {real_, imag_}; }
  TENSORLIFT_HOST_DEVICE constexpr explicit operator bool() const { return real_ || imag_; }

  TENSORLIFT_HOST_DEVICE constexpr T real() const { return real_; }
  TENSORLIFT_HOST_DEVICE constexpr T imag() const { return imag_; }
  TENSORLIFT_HOST_DEVICE constexpr void real(T value) { real_ = value; }
  TENSORLIFT_HOST_DEVICE constexpr void imag(T value) { imag_ = value; }

  TENSORLIFT_HOST_DEVICE constexpr complex operator+() const { return *this; }
  TENSORLIFT_HOST_DEVICE constexpr complex operator-() const { return {-real_, -imag_}; }
  TENSORLIFT_HOST_DEVICE constexpr complex &operator+=(complex z) { return *this = *this + z; }
  TENSORLIFT_HOST_DEVICE constexpr complex &operator-=(complex z) { return *this = *this - z; }
  TENSORLIFT_HOST_DEVICE constexpr complex &operator*=(complex z) { return *this = *this * z; }
  TENSORLIFT_HOST_DEVICE constexpr complex &operator/=(complex z) { return *this = *this / z; }

  friend TENSORLIFT_HOST_DEVICE constexpr complex operator+(complex a, complex b) {
    return {a.real_ + b.real_, a.imag_ + b.imag_};
  }
  friend TENSORLIFT_HOST_DEVICE constexpr complex operator-(complex a, complex b) {
    return {a.real_ - b.real_, a.imag_ - b.imag_};
  }
  friend TENSORLIFT_HOST_DEVICE constexpr complex operator*(complex a, complex b) {
    return {a.real_ * b.real_ - a.imag_ * b.imag_, a.real_ * b.imag_ + a.imag_ * b.real_};
  }
  /// Smith's method: it never squares the divisor, which would overflow early.
  friend TENSORLIFT_HOST_DEVICE constexpr complex operator/(complex a, complex b) {
    if (b.imag_ == 0)
      return {a.real_ / b.real_, a.imag_ / b.real_};
    if ((b.real_ < 0 ? -b.real_ : b.real_) < (b.imag_ < 0 ? -b.imag_ : b.imag_)) {
      a = {a.imag_, -a.real_};
      b = {b.imag_, -b.real_};
    }
    const T ratio = b.imag_ / b.real_;
    const T scale = b.real_ + b.imag_ * ratio;
    return {(a.real_ + a.imag_ * ratio) / scale, (a.imag_ - a.real_ * ratio) / scale};
  }
  friend TENSORLIFT_HOST_DEVICE constexpr bool operator==(complex a, complex b) {
    return a.real_ == b.real_ && a.imag_ == b.imag_;
  }
  friend TENSORLIFT_HOST_DEVICE constexpr bool operator!=(complex a, complex b) {
    return !(a == b);
  }

  friend std::ostream &operator<<(std::ostream &out, complex z) {
    return out << std::complex<T>(z.real_, z.imag_);
  }
};

template <class T>
struct is_complex : std::false_type {};
template <class T>
struct is_complex<complex<T>> : std::true_type {};

} // namespace tensorlift
