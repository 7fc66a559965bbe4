#define real double
#define accreal double
#define Real Double
#define TH_REAL_IS_DOUBLE
#include "../tensorlift/th/generate.h"
#undef TH_REAL_IS_DOUBLE
