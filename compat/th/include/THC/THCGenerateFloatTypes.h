#pragma push_macro("THCGenerateManyTypes")
#define THCGenerateManyTypes
#include "THCGenerateHalfType.h"
#include "THCGenerateFloatType.h"
#pragma pop_macro("THCGenerateManyTypes")
#include "THCGenerateDoubleType.h"
