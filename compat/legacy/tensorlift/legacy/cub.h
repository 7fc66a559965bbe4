// The functors that CUB dropped in CUDA 13. Read after some of CUB.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && CUB_VERSION >= 300000

#include "deprecation.h"

#include <cuda/functional>
#include <cuda/std/functional>

CUB_NAMESPACE_BEGIN

// Behind a using-directive, these yield to any that a project has put into cub itself.
namespace tensorlift_legacy {

using Sum TENSORLIFT_OLD_NAME("use cuda::std::plus<> [cuda/cub-sum]") = ::cuda::std::plus<>;
using Max TENSORLIFT_OLD_NAME("use cuda::maximum<> [cuda/cub-max]") = ::cuda::maximum<>;

/// Gives its first operand if one is NaN, where cuda::minimum gives its second.
struct TENSORLIFT_OLD_NAME("use a functor that returns b < a ? b : a [cuda/cub-min]") Min {
  template <typename T, typename U>
  _CCCL_HOST_DEVICE auto operator()(const T &a, const U &b) const {
    return b < a ? b : a;
  }
};

} // namespace tensorlift_legacy

using namespace tensorlift_legacy;

CUB_NAMESPACE_END

#endif
