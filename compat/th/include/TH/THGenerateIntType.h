#define real int32_t
#define ureal uint32_t
#define accreal int64_t
#define Real Int
#define TH_REAL_IS_INT
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_INT
