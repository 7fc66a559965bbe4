#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<THC/THCDeviceUtils.cuh> is gone: use <ATen/ceil_div.h> and <ATen/cuda/DeviceUtils.cuh> [thc/device-utils-header]"
#endif

#include <ATen/cuda/DeviceUtils.cuh>
#include <tensorlift/legacy/thc_division.h>
