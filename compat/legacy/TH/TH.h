#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<TH/TH.h> is gone: use <ATen/ATen.h> [thc/th-header]"
#endif

#include <tensorlift/legacy/th_blas.h>
#include <tensorlift/legacy/th_errors.h>
