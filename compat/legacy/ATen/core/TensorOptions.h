#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<ATen/core/TensorOptions.h> is gone: use <c10/core/TensorOptions.h> [aten/core-tensor-options-header]"
#endif

#include <c10/core/TensorOptions.h>
