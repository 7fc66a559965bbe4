#define real half
#define accreal float
#define Real Half
#define CReal CudaHalf
#define THC_REAL_IS_HALF
#include "../tensorlift/th/generate.h"
#undef THC_REAL_IS_HALF
