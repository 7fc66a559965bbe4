// The functors, intrinsics and macros that CUB dropped in CUDA 13. Read after some of CUB.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && CUB_VERSION >= 300000

#include "deprecation.h"

#include <cuda/functional>
#include <cuda/std/functional>

CUB_NAMESPACE_BEGIN

// Behind a using-directive, these yield to any that a project has put into cub itself.
namespace tensorlift_legacy {

using Sum TENSORLIFT_OLD_NAME("use cuda::std::plus<> [cuda/cub-sum]") = ::cuda::std::plus<>;
using Difference
    TENSORLIFT_OLD_NAME("use cuda::std::minus<> [cuda/cub-difference]") = ::cuda::std::minus<>;
using Division
    TENSORLIFT_OLD_NAME("use cuda::std::divides<> [cuda/cub-division]") = ::cuda::std::divides<>;
using Equality
    TENSORLIFT_OLD_NAME("use cuda::std::equal_to<> [cuda/cub-equality]") = ::cuda::std::equal_to<>;
using Inequality TENSORLIFT_OLD_NAME("use cuda::std::not_equal_to<> [cuda/cub-inequality]") =
    ::cuda::std::not_equal_to<>;
using Max TENSORLIFT_OLD_NAME("use cuda::maximum<> [cuda/cub-max]") = ::cuda::maximum<>;

/// Gives its first operand if one is NaN, where cuda::minimum gives its second.
struct TENSORLIFT_OLD_NAME("use a functor that returns b < a ? b : a [cuda/cub-min]") Min {
  template <typename T, typename U>
  _CCCL_HOST_DEVICE auto operator()(const T &a, const U &b) const {
    return b < a ? b : a;
  }
};

template <int N>
struct TENSORLIFT_OLD_NAME("use cuda::std::integral_constant [cuda/cub-int-to-type]") Int2Type {
  enum { VALUE = N };
};

#ifdef __CUDACC__

#define TENSORLIFT_REGISTER(Name, name, rule)                                                      \
  TENSORLIFT_OLD_NAME("use cuda::ptx::get_sreg_" #name " [cuda/cub-" rule "]")                     \
  __device__ inline unsigned Name() {                                                              \
    unsigned value;                                                                                \
    asm("mov.u32 %0, %%" #name ";" : "=r"(value));                                                 \
    return value;                                                                                  \
  }
TENSORLIFT_REGISTER(LaneId, laneid, "lane-id")
TENSORLIFT_REGISTER(WarpId, warpid, "warp-id")
TENSORLIFT_REGISTER(LaneMaskLt, lanemask_lt, "lane-mask-lt")
TENSORLIFT_REGISTER(LaneMaskLe, lanemask_le, "lane-mask-le")
TENSORLIFT_REGISTER(LaneMaskGt, lanemask_gt, "lane-mask-gt")
TENSORLIFT_REGISTER(LaneMaskGe, lanemask_ge, "lane-mask-ge")
#undef TENSORLIFT_REGISTER

TENSORLIFT_OLD_NAME("use __syncthreads [cuda/cub-cta-sync]")
__device__ inline void CTA_SYNC() { __syncthreads(); }

TENSORLIFT_OLD_NAME("use __syncwarp [cuda/cub-warp-sync]")
__device__ inline void WARP_SYNC(unsigned mask) { __syncwarp(mask); }

TENSORLIFT_OLD_NAME("use __any_sync, with the mask first [cuda/cub-warp-any]")
__device__ inline int WARP_ANY(int test, unsigned mask) { return __any_sync(mask, test); }

TENSORLIFT_OLD_NAME("use __all_sync, with the mask first [cuda/cub-warp-all]")
__device__ inline int WARP_ALL(int test, unsigned mask) { return __all_sync(mask, test); }

TENSORLIFT_OLD_NAME("use __ballot_sync, with the mask first [cuda/cub-warp-ballot]")
__device__ inline int WARP_BALLOT(int test, unsigned mask) { return __ballot_sync(mask, test); }

#endif

} // namespace tensorlift_legacy

using namespace tensorlift_legacy;

CUB_NAMESPACE_END

// These do not warn, since a pragma cannot stand inside an expression. The last `b` of the two that
// round had no parentheses in CUB either.
#ifndef CUB_MAX
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#endif
#ifndef CUB_MIN
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#endif
#ifndef CUB_QUOTIENT_CEILING
#define CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#endif
#ifndef CUB_ROUND_UP_NEAREST
#define CUB_ROUND_UP_NEAREST(a, b) (((a) + (b) - 1) / (b) * b)
#endif
#ifndef CUB_ROUND_DOWN_NEAREST
#define CUB_ROUND_DOWN_NEAREST(a, b) ((a) / (b) * b)
#endif

#endif
