// The functors that Thrust dropped in CUDA 13. Read after some of Thrust.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && THRUST_VERSION >= 300000

#include "deprecation.h"

THRUST_NAMESPACE_BEGIN

// Behind a using-directive, these yield to any that a project has put into thrust itself.
namespace tensorlift_legacy {

template <typename Argument, typename Result>
struct TENSORLIFT_OLD_NAME("it needs no base class [cuda/thrust-unary-function]") unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <typename First, typename Second, typename Result>
struct TENSORLIFT_OLD_NAME("it needs no base class [cuda/thrust-binary-function]") binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <typename T>
struct TENSORLIFT_OLD_NAME("use cuda::std::identity [cuda/thrust-identity]") identity {
  _CCCL_HOST_DEVICE constexpr const T &operator()(const T &x) const { return x; }
};

} // namespace tensorlift_legacy

using namespace tensorlift_legacy;

THRUST_NAMESPACE_END

#endif
