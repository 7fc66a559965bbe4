#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/ArrayRef.h> is gone: use <c10/util/ArrayRef.h> [aten/core-array-ref-header]"
#endif

#include <c10/util/ArrayRef.h>
