#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/optional.h> is gone: use <c10/util/Optional.h> [aten/optional-header]"
#endif

#include <c10/util/Optional.h>
