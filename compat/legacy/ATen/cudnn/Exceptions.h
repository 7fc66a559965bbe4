#pragma once

#include <tensorlift/legacy/old_header.h>
#ifndef TENSORLIFT_LEGACY_QUIET
#warning                                                                                           \
    "<ATen/cudnn/Exceptions.h> is gone: use <ATen/cuda/Exceptions.h> [aten/cudnn-exceptions-header]"
#endif

#include <ATen/cuda/Exceptions.h>
