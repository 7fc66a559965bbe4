#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/Error.h> is gone: use <c10/util/Exception.h> [aten/error-header]"
#endif

#include <c10/util/Exception.h>
