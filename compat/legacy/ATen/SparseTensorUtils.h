#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<ATen/SparseTensorUtils.h> is gone: use <ATen/native/SparseTensorUtils.h> [aten/sparse-tensor-utils-header]"
#endif

#include <ATen/native/SparseTensorUtils.h>
