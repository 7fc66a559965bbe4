#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning "<TH/THBlas.h> is gone: use <ATen/ATen.h> [thc/th-blas-header]"
#endif

#include <tensorlift/legacy/th_blas.h>
#include <tensorlift/legacy/th_errors.h>
