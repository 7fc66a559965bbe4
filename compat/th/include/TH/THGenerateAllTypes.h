#pragma push_macro("THGenerateManyTypes")
#define THGenerateManyTypes
#include "THGenerateFloatTypes.h"
#pragma pop_macro("THGenerateManyTypes")
#include "THGenerateIntTypes.h"
