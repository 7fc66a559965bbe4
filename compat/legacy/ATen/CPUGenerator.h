#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/CPUGenerator.h> is gone: use <ATen/CPUGeneratorImpl.h> [aten/cpu-generator-header]"
#endif

#include <ATen/CPUGeneratorImpl.h>
#include <tensorlift/legacy/deprecation.h>

namespace at {
using CPUGenerator
    TENSORLIFT_OLD_NAME("use at::CPUGeneratorImpl [aten/cpu-generator]") = CPUGeneratorImpl;
} // namespace at
