/* Includes a generic file for the element type that a header such as THGenerateFloatType.h has just
 * described, and forgets the type. Only THC's headers define CReal.
 *
 * This is no system header, since that would hide the warnings in the generic file.
 */
#ifdef CReal

#ifndef THC_GENERIC_FILE
#error "define THC_GENERIC_FILE before including this header"
#endif
#include THC_GENERIC_FILE
#ifndef THCGenerateManyTypes
#undef THC_GENERIC_FILE
#endif
#undef CReal

#else

#ifndef TH_GENERIC_FILE
#error "define TH_GENERIC_FILE before including this header"
#endif
#pragma push_macro("THInf")
#undef THInf
#define THInf TH_CONCAT_2(TENSORLIFT_TH_MAX_, Real)
#ifdef TH_REAL_IS_HALF
#define TH_CONVERT_REAL_TO_ACCREAL(value) TH_half2float(value)
#define TH_CONVERT_ACCREAL_TO_REAL(value) TH_float2half(value)
#else
#define TH_CONVERT_REAL_TO_ACCREAL(value) (accreal)(value)
#define TH_CONVERT_ACCREAL_TO_REAL(value) (real)(value)
#endif
#include TH_GENERIC_FILE
#ifndef THGenerateManyTypes
#undef TH_GENERIC_FILE
#endif
#pragma pop_macro("THInf")
#undef TH_CONVERT_REAL_TO_ACCREAL
#undef TH_CONVERT_ACCREAL_TO_REAL
#undef ureal

#endif

#undef real
#undef accreal
#undef Real
