#pragma once

#include <c10/macros/Macros.h>

namespace c10 {
inline namespace without_pytorch {

template <class T>
inline constexpr T e = static_cast<T>(2.718281828459045235);
template <class T>
inline constexpr T euler = static_cast<T>(0.577215664901532861);
template <class T>
inline constexpr T frac_1_pi = static_cast<T>(0.318309886183790672);
template <class T>
inline constexpr T frac_1_sqrt_pi = static_cast<T>(0.564189583547756287);
template <class T>
inline constexpr T frac_sqrt_2 = static_cast<T>(0.707106781186547524);
template <class T>
inline constexpr T frac_sqrt_3 = static_cast<T>(0.577350269189625765);
template <class T>
inline constexpr T golden_ratio = static_cast<T>(1.618033988749894848);
template <class T>
inline constexpr T ln_10 = static_cast<T>(2.302585092994045684);
template <class T>
inline constexpr T ln_2 = static_cast<T>(0.693147180559945309);
template <class T>
inline constexpr T log_10_e = static_cast<T>(0.434294481903251828);
template <class T>
inline constexpr T log_2_e = static_cast<T>(1.442695040888963407);
template <class T>
inline constexpr T pi = static_cast<T>(3.141592653589793238);
template <class T>
inline constexpr T sqrt_2 = static_cast<T>(1.414213562373095049);
template <class T>
inline constexpr T sqrt_3 = static_cast<T>(1.732050807568877294);

} // namespace without_pytorch
} // namespace c10
