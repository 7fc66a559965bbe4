#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<TH/THGeneral.h> is gone: use <c10/util/Exception.h> [thc/th-general-header]"
#endif

#include <tensorlift/legacy/th_errors.h>
