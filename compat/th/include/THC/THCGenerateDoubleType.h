#define real double
#define accreal double
#define Real Double
#define CReal CudaDouble
#define THC_REAL_IS_DOUBLE
#include "../tensorlift/th/generate.h"
#undef THC_REAL_IS_DOUBLE
