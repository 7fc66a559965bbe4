#define real uint8_t
#define accreal int64_t
#define Real Byte
#define CReal CudaByte
#define THC_REAL_IS_BYTE
#include "../tensorlift/th/generate.h"
#undef THC_REAL_IS_BYTE
