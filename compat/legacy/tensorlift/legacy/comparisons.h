// The glog-style comparisons that PyTorch had until 1.12. One that fails ends the process.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

// TORCH_CHECK_EQ and its kin would not do: since PyTorch 2.10 they throw.
#define TENSORLIFT_COMPARE(a, op, b)                                                               \
  FATAL_IF((a)op(b)) << "Check failed: " #a " " #op " " #b " (" << (a) << " vs. " << (b) << ") "

#ifdef NDEBUG
#define TENSORLIFT_DEBUG_COMPARE(a, op, b)                                                         \
  while (false)                                                                                    \
  TENSORLIFT_COMPARE(a, op, b)
#else
#define TENSORLIFT_DEBUG_COMPARE(a, op, b) TENSORLIFT_COMPARE(a, op, b)
#endif

#ifndef CHECK_EQ
#define CHECK_EQ(a, b)                                                                             \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_EQ [aten/check-eq]") TENSORLIFT_COMPARE(a, ==, b)
#endif

#ifndef CHECK_NE
#define CHECK_NE(a, b)                                                                             \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_NE [aten/check-ne]") TENSORLIFT_COMPARE(a, !=, b)
#endif

#ifndef CHECK_LE
#define CHECK_LE(a, b)                                                                             \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_LE [aten/check-le]") TENSORLIFT_COMPARE(a, <=, b)
#endif

#ifndef CHECK_LT
#define CHECK_LT(a, b)                                                                             \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_LT [aten/check-lt]") TENSORLIFT_COMPARE(a, <, b)
#endif

#ifndef CHECK_GE
#define CHECK_GE(a, b)                                                                             \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_GE [aten/check-ge]") TENSORLIFT_COMPARE(a, >=, b)
#endif

#ifndef CHECK_GT
#define CHECK_GT(a, b)                                                                             \
  TENSORLIFT_OLD_MACRO("use TORCH_CHECK_GT [aten/check-gt]") TENSORLIFT_COMPARE(a, >, b)
#endif

#ifndef DCHECK_EQ
#define DCHECK_EQ(a, b)                                                                            \
  TENSORLIFT_OLD_MACRO("use TORCH_DCHECK_EQ [aten/dcheck-eq]") TENSORLIFT_DEBUG_COMPARE(a, ==, b)
#endif

#ifndef DCHECK_NE
#define DCHECK_NE(a, b)                                                                            \
  TENSORLIFT_OLD_MACRO("use TORCH_DCHECK_NE [aten/dcheck-ne]") TENSORLIFT_DEBUG_COMPARE(a, !=, b)
#endif

#ifndef DCHECK_LE
#define DCHECK_LE(a, b)                                                                            \
  TENSORLIFT_OLD_MACRO("use TORCH_DCHECK_LE [aten/dcheck-le]") TENSORLIFT_DEBUG_COMPARE(a, <=, b)
#endif

#ifndef DCHECK_LT
#define DCHECK_LT(a, b)                                                                            \
  TENSORLIFT_OLD_MACRO("use TORCH_DCHECK_LT [aten/dcheck-lt]") TENSORLIFT_DEBUG_COMPARE(a, <, b)
#endif

#ifndef DCHECK_GE
#define DCHECK_GE(a, b)                                                                            \
  TENSORLIFT_OLD_MACRO("use TORCH_DCHECK_GE [aten/dcheck-ge]") TENSORLIFT_DEBUG_COMPARE(a, >=, b)
#endif

#ifndef DCHECK_GT
#define DCHECK_GT(a, b)                                                                            \
  TENSORLIFT_OLD_MACRO("use TORCH_DCHECK_GT [aten/dcheck-gt]") TENSORLIFT_DEBUG_COMPARE(a, >, b)
#endif

#endif
