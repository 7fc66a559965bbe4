#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/Backend.h> is gone: use <c10/core/Backend.h> [aten/core-backend-header]"
#endif

#include <c10/core/Backend.h>
