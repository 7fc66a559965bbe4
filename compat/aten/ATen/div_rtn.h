#pragma once

/// Divides, and rounds toward minus infinity.
template <class T>
static inline T div_rtn(T dividend, T divisor) {
  const bool roundedUp = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
  return dividend / divisor - roundedUp;
}
