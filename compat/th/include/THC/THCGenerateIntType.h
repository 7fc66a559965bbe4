#define real int32_t
#define accreal int64_t
#define Real Int
#define CReal CudaInt
#define THC_REAL_IS_INT
#include "../tensorlift/th/generate.h"
#undef THC_REAL_IS_INT
