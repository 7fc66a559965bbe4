#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/Error.h> is gone: use <c10/util/Exception.h> [aten/core-error-header]"
#endif

#include <c10/util/Exception.h>
