// THC's rounding division. Unlike at::ceil_div, it takes any arithmetic type.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

#include <c10/macros/Macros.h>

#ifndef THCCeilDiv
template <typename T>
TENSORLIFT_OLD_NAME("use at::ceil_div [thc/ceil-div]")
C10_HOST_DEVICE inline T THCCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}
#endif

#ifndef THCRoundUp
template <typename T>
TENSORLIFT_OLD_NAME("use at::round_up [thc/round-up]")
C10_HOST_DEVICE inline T THCRoundUp(T a, T b) {
  return static_cast<T>((a + b - 1) / b) * b;
}
#endif

#endif
