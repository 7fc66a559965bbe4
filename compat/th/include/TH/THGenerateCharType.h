#define real int8_t
#define ureal uint8_t
#define accreal int64_t
#define Real Char
#define TH_REAL_IS_CHAR
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_CHAR
