// The iterators that CUB dropped in CUDA 13. They stand apart from the rest, since Thrust's headers
// cannot be read from the middle of CUB's. Read after some of CUB.
#pragma once

#if !defined(TENSORLIFT_NO_LEGACY) && CUB_VERSION >= 300000

#include "deprecation.h"

#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

CUB_NAMESPACE_BEGIN
namespace tensorlift_legacy {

template <typename Value, typename Offset = void>
using CountingInputIterator
    TENSORLIFT_OLD_NAME("use thrust::counting_iterator [cuda/cub-counting-iterator]") =
        THRUST_NS_QUALIFIER::counting_iterator<Value>;

template <typename Value, typename Offset = void>
using ConstantInputIterator
    TENSORLIFT_OLD_NAME("use thrust::constant_iterator [cuda/cub-constant-iterator]") =
        THRUST_NS_QUALIFIER::constant_iterator<Value>;

template <typename Offset = void>
using DiscardOutputIterator
    TENSORLIFT_OLD_NAME("use thrust::discard_iterator [cuda/cub-discard-iterator]") =
        THRUST_NS_QUALIFIER::discard_iterator<>;

template <typename Value, typename Function, typename Iterator, typename Offset = void>
using TransformInputIterator
    TENSORLIFT_OLD_NAME("use thrust::transform_iterator [cuda/cub-transform-iterator]") =
        THRUST_NS_QUALIFIER::transform_iterator<Function, Iterator, Value, Value>;

} // namespace tensorlift_legacy

using namespace tensorlift_legacy;

CUB_NAMESPACE_END

#endif
