#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<ATen/core/Device.h> is gone: use <c10/core/Device.h> [aten/core-device-header]"
#endif

#include <c10/core/Device.h>
