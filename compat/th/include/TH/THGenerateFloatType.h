#define real float
#define accreal double
#define Real Float
#define TH_REAL_IS_FLOAT
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_FLOAT
