#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<THC/THCNumerics.cuh> is gone: use <ATen/cuda/NumericLimits.cuh> [thc/numerics-header]"
#endif

#include <ATen/cuda/NumericLimits.cuh>
#include <c10/util/Half.h>
#include <tensorlift/legacy/deprecation.h>

#include <assert.h>
#include <math.h>
#include <type_traits>

template <typename T>
struct TENSORLIFT_OLD_NAME("use plain operators and at::numeric_limits [thc/numerics]")
    THCNumerics {
  /// The lowest value, unlike `std::numeric_limits<float>::min()`.
  C10_HOST_DEVICE static T min() { return at::numeric_limits<T>::lowest(); }
  C10_HOST_DEVICE static T max() { return at::numeric_limits<T>::max(); }
  C10_HOST_DEVICE static T lower_bound() { return at::numeric_limits<T>::lower_bound(); }
  C10_HOST_DEVICE static T upper_bound() { return at::numeric_limits<T>::upper_bound(); }

  C10_HOST_DEVICE static bool lt(T a, T b) { return Exact(a) < Exact(b); }
  C10_HOST_DEVICE static bool le(T a, T b) { return Exact(a) <= Exact(b); }
  C10_HOST_DEVICE static bool gt(T a, T b) { return Exact(a) > Exact(b); }
  C10_HOST_DEVICE static bool ge(T a, T b) { return Exact(a) >= Exact(b); }
  C10_HOST_DEVICE static bool eq(T a, T b) { return Exact(a) == Exact(b); }
  C10_HOST_DEVICE static bool ne(T a, T b) { return Exact(a) != Exact(b); }
  C10_HOST_DEVICE static bool isnan(T a) { return Exact(a) != Exact(a); }
  C10_HOST_DEVICE static bool isinf(T a) { return ::isinf(static_cast<double>(a)); }

  C10_HOST_DEVICE static T add(T a, T b) { return Exact(a) + Exact(b); }
  C10_HOST_DEVICE static T sub(T a, T b) { return Exact(a) - Exact(b); }
  C10_HOST_DEVICE static T mul(T a, T b) { return Exact(a) * Exact(b); }
  C10_HOST_DEVICE static T div(T a, T b) { return Exact(a) / Exact(b); }
  C10_HOST_DEVICE static T neg(T a) { return -Exact(a); }
  C10_HOST_DEVICE static T abs(T a) { return Exact(a) <= 0 ? 0 - Exact(a) : Exact(a); }

  C10_HOST_DEVICE static T pow(T a, T b) { return power(a, b, std::is_integral<T>()); }
  C10_HOST_DEVICE static T exp(T a) { return ::exp(Real(a)); }
  C10_HOST_DEVICE static T log(T a) { return ::log(Real(a)); }
  C10_HOST_DEVICE static T sqrt(T a) { return ::sqrt(Real(a)); }
  C10_HOST_DEVICE static T sin(T a) { return ::sin(Real(a)); }
  C10_HOST_DEVICE static T cos(T a) { return ::cos(Real(a)); }
  C10_HOST_DEVICE static T tanh(T a) { return ::tanh(Real(a)); }
  C10_HOST_DEVICE static T floor(T a) { return ::floor(Real(a)); }
  C10_HOST_DEVICE static T ceil(T a) { return ::ceil(Real(a)); }

private:
  // Under nvcc, at::Half converts to two types with operators, so it is widened first.
  using Exact = typename std::conditional<std::is_arithmetic<T>::value, T, float>::type;
  using Real = typename std::conditional<sizeof(T) <= 2 || std::is_same<T, float>::value, float,
                                         double>::type;

  C10_HOST_DEVICE static T power(T a, T b, std::false_type /*integral*/) {
    return ::pow(Real(a), Real(b));
  }
  /// A double would lose the low bits. Unsigned, since the last square may overflow.
  C10_HOST_DEVICE static T power(T a, T b, std::true_type /*integral*/) {
    assert(ge(b, 0));
    unsigned long long result = 1, square = a;
    for (; b != 0; b /= 2, square *= square)
      if (b % 2 != 0)
        result *= square;
    return static_cast<T>(result);
  }
};

template <typename In, typename Out>
struct TENSORLIFT_OLD_NAME("use static_cast [thc/scalar-convert]") ScalarConvert {
  C10_HOST_DEVICE static Out to(In value) { return static_cast<Out>(value); }
};
