#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/Allocator.h> is gone: use <c10/core/Allocator.h> [aten/core-allocator-header]"
#endif

#include <c10/core/Allocator.h>
