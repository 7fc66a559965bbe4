#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/Half.h> is gone: use <c10/util/Half.h> [aten/core-half-header]"
#endif

#include <c10/util/Half.h>
