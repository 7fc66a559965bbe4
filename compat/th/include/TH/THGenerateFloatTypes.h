#pragma push_macro("THGenerateManyTypes")
#define THGenerateManyTypes
#include "THGenerateFloatType.h"
#pragma pop_macro("THGenerateManyTypes")
#include "THGenerateDoubleType.h"
