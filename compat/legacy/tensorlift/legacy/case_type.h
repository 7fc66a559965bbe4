// AT_PRIVATE_CASE_TYPE, which took (tag, type, body) until PyTorch 1.7 and then a name before
// those.
#pragma once

#include "deprecation.h"

// Three arguments are the first form. More may be too, since the commas of a body split it; then
// the first argument tells, by whether it ends in the name of a ScalarType.
#define AT_PRIVATE_CASE_TYPE(first, second, ...)                                                   \
  TENSORLIFT_OLD_MACRO("use AT_DISPATCH_CASE inside AT_DISPATCH_SWITCH [aten/private-case-type]")  \
  TENSORLIFT_IF(TENSORLIFT_SECOND(__VA_ARGS__, TENSORLIFT_YES, ~)(), TENSORLIFT_CASE,              \
                TENSORLIFT_LONG_CASE)                                                              \
  (first, second, __VA_ARGS__)

#define TENSORLIFT_LONG_CASE(first, ...)                                                           \
  TENSORLIFT_IF(first##_TENSORLIFT_TAG(), TENSORLIFT_CASE, TENSORLIFT_NAMED_CASE)(first,           \
                                                                                  __VA_ARGS__)
#define TENSORLIFT_NAMED_CASE(name, ...) TENSORLIFT_CASE(__VA_ARGS__)
#define TENSORLIFT_CASE(tag, type, ...)                                                            \
  case tag: {                                                                                      \
    using scalar_t __attribute__((unused)) = type;                                                 \
    return __VA_ARGS__();                                                                          \
  }

// A test holds if it ends in TENSORLIFT_YES(), whose comma moves the other arguments along.
#define TENSORLIFT_IF(test, yes, no) TENSORLIFT_THIRD(test, yes, no, ~)
#define TENSORLIFT_YES() ~, ~
#define TENSORLIFT_SECOND(a, b, ...) b
#define TENSORLIFT_THIRD(a, b, c, ...) c

#define Byte_TENSORLIFT_TAG TENSORLIFT_YES
#define Char_TENSORLIFT_TAG TENSORLIFT_YES
#define Short_TENSORLIFT_TAG TENSORLIFT_YES
#define Int_TENSORLIFT_TAG TENSORLIFT_YES
#define Long_TENSORLIFT_TAG TENSORLIFT_YES
#define Half_TENSORLIFT_TAG TENSORLIFT_YES
#define Float_TENSORLIFT_TAG TENSORLIFT_YES
#define Double_TENSORLIFT_TAG TENSORLIFT_YES
#define ComplexHalf_TENSORLIFT_TAG TENSORLIFT_YES
#define ComplexFloat_TENSORLIFT_TAG TENSORLIFT_YES
#define ComplexDouble_TENSORLIFT_TAG TENSORLIFT_YES
#define Bool_TENSORLIFT_TAG TENSORLIFT_YES
#define BFloat16_TENSORLIFT_TAG TENSORLIFT_YES
#define kByte_TENSORLIFT_TAG TENSORLIFT_YES
#define kChar_TENSORLIFT_TAG TENSORLIFT_YES
#define kShort_TENSORLIFT_TAG TENSORLIFT_YES
#define kInt_TENSORLIFT_TAG TENSORLIFT_YES
#define kLong_TENSORLIFT_TAG TENSORLIFT_YES
#define kHalf_TENSORLIFT_TAG TENSORLIFT_YES
#define kFloat_TENSORLIFT_TAG TENSORLIFT_YES
#define kDouble_TENSORLIFT_TAG TENSORLIFT_YES
#define kComplexHalf_TENSORLIFT_TAG TENSORLIFT_YES
#define kComplexFloat_TENSORLIFT_TAG TENSORLIFT_YES
#define kComplexDouble_TENSORLIFT_TAG TENSORLIFT_YES
#define kBool_TENSORLIFT_TAG TENSORLIFT_YES
#define kBFloat16_TENSORLIFT_TAG TENSORLIFT_YES
#define kUInt8_TENSORLIFT_TAG TENSORLIFT_YES
#define kInt8_TENSORLIFT_TAG TENSORLIFT_YES
#define kInt16_TENSORLIFT_TAG TENSORLIFT_YES
#define kInt32_TENSORLIFT_TAG TENSORLIFT_YES
#define kInt64_TENSORLIFT_TAG TENSORLIFT_YES
#define kFloat16_TENSORLIFT_TAG TENSORLIFT_YES
#define kFloat32_TENSORLIFT_TAG TENSORLIFT_YES
#define kFloat64_TENSORLIFT_TAG TENSORLIFT_YES
