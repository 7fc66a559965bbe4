#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<THC/THCGeneral.h> is gone: use <ATen/cuda/CUDAContext.h> [thc/general-header]"
#endif

#include <tensorlift/legacy/thc_state.h>
