#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/Half.h> is gone: use <c10/util/Half.h> [aten/half-header]"
#endif

#include <c10/util/Half.h>
