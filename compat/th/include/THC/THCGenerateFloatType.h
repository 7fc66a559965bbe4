#define real float
#define accreal float
#define Real Float
#define CReal Cuda
#define THC_REAL_IS_FLOAT
#include "../tensorlift/th/generate.h"
#undef THC_REAL_IS_FLOAT
