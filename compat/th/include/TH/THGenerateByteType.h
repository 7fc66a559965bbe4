#define real uint8_t
#define ureal uint8_t
#define accreal int64_t
#define Real Byte
#define TH_REAL_IS_BYTE
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_BYTE
