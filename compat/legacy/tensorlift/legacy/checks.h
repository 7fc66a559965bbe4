// The error and export macros of PyTorch 1.4 and older.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

#ifndef AT_CHECK
#define AT_CHECK(...) TENSORLIFT_OLD_MACRO("use TORCH_CHECK [aten/check]") TORCH_CHECK(__VA_ARGS__)
#endif

// These two always took a semicolon, after which an `else` may follow.
#ifndef AT_WARN
#define AT_WARN(...)                                                                               \
  TENSORLIFT_OLD_MACRO("use TORCH_WARN [aten/warn]") do { TORCH_WARN(__VA_ARGS__); }               \
  while (false)
#endif

#ifndef AT_INDEX_ERROR
#define AT_INDEX_ERROR(...)                                                                        \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_INDEX(false, ...) [aten/index-error]")                     \
  do {                                                                                             \
    TORCH_CHECK_INDEX(false, __VA_ARGS__);                                                         \
  } while (false)
#endif

#ifndef CAFFE2_API
#define CAFFE2_API TENSORLIFT_OLD_MACRO("use TORCH_API [aten/caffe2-api]") TORCH_API
#endif

#endif
