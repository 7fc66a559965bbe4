#define real int64_t
#define ureal uint64_t
#define accreal int64_t
#define Real Long
#define TH_REAL_IS_LONG
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_LONG
