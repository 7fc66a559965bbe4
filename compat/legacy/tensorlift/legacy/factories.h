// The factories of PyTorch 0.4, which took the type first: `at::zeros(x.type(), {2, 3})`.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

namespace tensorlift {
namespace legacy {

/// Names what a factory needs without PyTorch's headers, for a type that `x.type()` returns.
template <typename Type>
using TensorOf = decltype(static_cast<const Type *>(nullptr)->toScalarType({}).copy({}));
template <typename Type>
using SizesOf = decltype(TensorOf<Type>().sizes());

} // namespace legacy
} // namespace tensorlift

// The calls below find today's factories by argument-dependent lookup.
namespace at {

template <typename Type>
TENSORLIFT_OLD_NAME("use at::empty(sizes, options) [aten/type-first-empty]")::tensorlift::legacy::
    TensorOf<Type> empty(const Type &type, ::tensorlift::legacy::SizesOf<Type> sizes) {
  return empty(sizes, type);
}

template <typename Type>
TENSORLIFT_OLD_NAME("use at::zeros(sizes, options) [aten/type-first-zeros]")::tensorlift::legacy::
    TensorOf<Type> zeros(const Type &type, ::tensorlift::legacy::SizesOf<Type> sizes) {
  return zeros(sizes, type);
}

template <typename Type>
TENSORLIFT_OLD_NAME("use at::ones(sizes, options) [aten/type-first-ones]")::tensorlift::legacy::
    TensorOf<Type> ones(const Type &type, ::tensorlift::legacy::SizesOf<Type> sizes) {
  return ones(sizes, type);
}

template <typename Type>
TENSORLIFT_OLD_NAME("use at::rand(sizes, options) [aten/type-first-rand]")::tensorlift::legacy::
    TensorOf<Type> rand(const Type &type, ::tensorlift::legacy::SizesOf<Type> sizes) {
  return rand(sizes, type);
}

template <typename Type>
TENSORLIFT_OLD_NAME("use at::randn(sizes, options) [aten/type-first-randn]")::tensorlift::legacy::
    TensorOf<Type> randn(const Type &type, ::tensorlift::legacy::SizesOf<Type> sizes) {
  return randn(sizes, type);
}

template <typename Type>
TENSORLIFT_OLD_NAME("use at::full(sizes, value, options) [aten/type-first-full]")::tensorlift::
    legacy::TensorOf<Type> full(const Type &type, ::tensorlift::legacy::SizesOf<Type> sizes,
                                decltype(::tensorlift::legacy::TensorOf<Type>().item()) value) {
  return full(sizes, value, type);
}

} // namespace at

#endif
