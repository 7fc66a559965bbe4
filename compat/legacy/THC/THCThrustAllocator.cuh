#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<THC/THCThrustAllocator.cuh> is gone: use <ATen/cuda/ThrustAllocator.h> [thc/thrust-allocator-header]"
#endif

#include <ATen/cuda/ThrustAllocator.h>
#include <tensorlift/legacy/thc_state.h>

class TENSORLIFT_OLD_NAME(
    "use at::cuda::ThrustAllocator, which takes no state [thc/thrust-allocator]") THCThrustAllocator
    : public at::cuda::ThrustAllocator {
public:
  THCThrustAllocator(THCState *) {}
};
