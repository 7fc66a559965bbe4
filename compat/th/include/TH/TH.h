/* TH's C API, as PyTorch had it until 0.4. The builder in compat/th/python links its definitions.
 */
#ifndef TENSORLIFT_TH_H
#define TENSORLIFT_TH_H
#pragma GCC system_header

#include <tensorlift/th/functions.h>
#include <tensorlift/th/generic.h>

/* Old code counts on getting these. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* C++ on the rest of the compat layer gets the errors, the state and BLAS from there. */
#if defined(__cplusplus) && defined(TENSORLIFT_LEGACY_H)
#define TENSORLIFT_TH_ON_LEGACY
#include <tensorlift/legacy/th_blas.h>
#include <tensorlift/legacy/th_errors.h>
#endif

#ifdef __cplusplus
#define TENSORLIFT_TH_BOOL bool
#define TH_EXTERNC extern "C"
#else
#define TENSORLIFT_TH_BOOL _Bool
#define TH_EXTERNC extern
#endif
#define TH_API TH_EXTERNC

#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif
#define TH_INDEX_BASE 0
#define THInf DBL_MAX
#define THMin(a, b) ((a) < (b) ? (a) : (b))
#define THMax(a, b) ((a) > (b) ? (a) : (b))

#define TENSORLIFT_TH_DECLARE_TYPES(prefix, Name, real, accreal)                                   \
  typedef struct prefix##Storage {                                                                 \
    TENSORLIFT_TH_STORAGE_FIELDS(real)                                                             \
  } prefix##Storage;                                                                               \
  typedef struct prefix##Tensor {                                                                  \
    TENSORLIFT_TH_TENSOR_FIELDS(prefix##Storage)                                                   \
  } prefix##Tensor;
TENSORLIFT_TH_CPU_TYPES(TENSORLIFT_TH_DECLARE_TYPES)

#define TENSORLIFT_TH_DECLARE(result, name, parameters, ...) TH_API result name parameters;
#define TENSORLIFT_TH_DECLARE_CPU(T, result, name, parameters, ...)                                \
  TH_API result T##_##name parameters;
#define TENSORLIFT_TH_DECLARE_CPU_TYPE(prefix, Name, real, accreal)                                \
  TH_API prefix##Storage *prefix##Storage_new(void);                                               \
  TH_API prefix##Tensor *prefix##Tensor_new(void);                                                 \
  TENSORLIFT_TH_STORAGE_FUNCTIONS(TENSORLIFT_TH_DECLARE_CPU, prefix##Storage, real)                \
  TENSORLIFT_TH_TENSOR_FUNCTIONS(TENSORLIFT_TH_DECLARE_CPU, prefix##Tensor, prefix##Storage, real) \
  TENSORLIFT_TH_MATH_FUNCTIONS(TENSORLIFT_TH_DECLARE_CPU, prefix##Tensor, real, accreal,           \
                               THLongTensor, THByteTensor)
TENSORLIFT_TH_CPU_TYPES(TENSORLIFT_TH_DECLARE_CPU_TYPE)

TH_API void *THAlloc(ptrdiff_t bytes);
TH_API void *THRealloc(void *memory, ptrdiff_t bytes);
TH_API void THFree(void *memory);
TH_API THDescBuff _THSizeDesc(const int64_t *size, int64_t rank);
TH_API THHalf TH_float2half(float value);
TH_API float TH_half2float(THHalf value);

#ifndef TENSORLIFT_TH_ON_LEGACY
/* These were macros. As functions, `tensorlift fix` finds them in the syntax tree. */
TH_API void THError(const char *format, ...) __attribute__((noreturn));
TH_API void THArgCheck(TENSORLIFT_TH_BOOL valid, int position, const char *format, ...);
TH_API void THAssert(TENSORLIFT_TH_BOOL holds);
TH_API void THAssertMsg(TENSORLIFT_TH_BOOL holds, const char *format, ...);
TENSORLIFT_TH_BLAS_FUNCTIONS(TENSORLIFT_TH_DECLARE, THFloatBlas, float)
TENSORLIFT_TH_BLAS_FUNCTIONS(TENSORLIFT_TH_DECLARE, THDoubleBlas, double)
#endif

#define THCleanup(...) __VA_ARGS__
#define THArgCheckWithCleanup(valid, cleanup, ...)                                                 \
  do {                                                                                             \
    if (!(valid)) {                                                                                \
      cleanup THArgCheck(0, __VA_ARGS__);                                                          \
    }                                                                                              \
  } while (0)

#include <tensorlift/th/apply.h>

#endif
