#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/Type.h> is gone: use <ATen/ATen.h> [aten/type-header]"
#endif

#include <ATen/ATen.h>
#include <tensorlift/legacy/deprecation.h>

namespace at {

/// Takes what `x.type()` returns, by value or by const reference.
struct TENSORLIFT_OLD_NAME("use at::TensorOptions or at::ScalarType [aten/type-class]") Type
    : DeprecatedTypeProperties {
  Type(const DeprecatedTypeProperties &type) : DeprecatedTypeProperties(type) {}
};

} // namespace at
