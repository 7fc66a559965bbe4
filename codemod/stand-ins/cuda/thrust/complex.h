#pragma once

// PyTorch includes this header, and code comes to rely on what it brings along.
#include <cfloat>
#include <complex>

namespace thrust {

// As a base, the standard type lends its operators and functions.
template <typename T>
struct complex : std::complex<T> {
  using std::complex<T>::complex;
  constexpr complex(const std::complex<T> &Value) : std::complex<T>(Value) {}
};

using std::abs, std::arg, std::conj, std::norm, std::polar, std::proj;
using std::acos, std::acosh, std::asin, std::asinh, std::atan, std::atanh;
using std::cos, std::cosh, std::sin, std::sinh, std::tan, std::tanh;
using std::exp, std::log, std::log10, std::pow, std::sqrt;

} // namespace thrust
