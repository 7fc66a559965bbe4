#pragma push_macro("THGenerateManyTypes")
#define THGenerateManyTypes
#include "THGenerateByteType.h"
#include "THGenerateCharType.h"
#include "THGenerateShortType.h"
#include "THGenerateIntType.h"
#pragma pop_macro("THGenerateManyTypes")
#include "THGenerateLongType.h"
