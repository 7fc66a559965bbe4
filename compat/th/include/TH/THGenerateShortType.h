#define real int16_t
#define ureal uint16_t
#define accreal int64_t
#define Real Short
#define TH_REAL_IS_SHORT
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_SHORT
