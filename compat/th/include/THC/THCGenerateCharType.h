#define real int8_t
#define accreal int64_t
#define Real Char
#define CReal CudaChar
#define THC_REAL_IS_CHAR
#include "../tensorlift/th/generate.h"
#undef THC_REAL_IS_CHAR
