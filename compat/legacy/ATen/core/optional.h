#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/optional.h> is gone: use <c10/util/Optional.h> [aten/core-optional-header]"
#endif

#include <c10/util/Optional.h>
