#define real THHalf
#define accreal float
#define Real Half
#define TH_REAL_IS_HALF
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_HALF
