// Thrust's twins of the standard utilities, which device code can use since they are constexpr.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <tuple>
#include <vector_types.h>

#define THRUST_VERSION 200001

namespace thrust {

using std::advance, std::distance, std::iterator_traits, std::max, std::min, std::swap;
using std::divides, std::minus, std::modulus, std::multiplies, std::negate, std::plus;
using std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal;
using std::get, std::make_pair, std::make_tuple, std::pair, std::tie, std::tuple;
using std::logical_and, std::logical_not, std::logical_or, std::not_equal_to;

template <typename T = void>
struct maximum {
  __host__ __device__ T operator()(const T &, const T &) const;
};
template <typename T = void>
struct minimum : maximum<T> {};
template <typename T = void>
struct identity {
  __host__ __device__ T operator()(const T &) const;
};
template <typename Argument, typename Result>
struct unary_function {};
template <typename First, typename Second, typename Result>
struct binary_function {};

} // namespace thrust
