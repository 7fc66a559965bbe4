#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<THC.h> is gone: use <ATen/cuda/CUDAContext.h> [thc/bare-header]"
#endif

#include <tensorlift/legacy/thc.h>
