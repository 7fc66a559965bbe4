#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<c10/Half.h> is gone: use <c10/util/Half.h> [aten/c10-half-header]"
#endif

#include <c10/util/Half.h>
