#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/Macros.h> is gone: use <c10/macros/Macros.h> [aten/core-macros-header]"
#endif

#include <c10/macros/Macros.h>
