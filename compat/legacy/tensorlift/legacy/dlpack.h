// The names that DLPack changed in 0.4 and 0.5. Read after a dlpack.h.
#pragma once

#ifndef TENSORLIFT_NO_LEGACY

#include "deprecation.h"

// An older copy of dlpack.h has them itself. DLPACK_VERSION was octal 040 for 0.4, then 050, 60.
#if defined(DLPACK_MAJOR_VERSION) || DLPACK_VERSION >= 050

#ifndef DLContext
using DLContext TENSORLIFT_OLD_NAME("use DLDevice [dlpack/context]") = DLDevice;
#endif

#ifndef kDLGPU
TENSORLIFT_OLD_NAME("use kDLCUDA [dlpack/gpu]") constexpr DLDeviceType kDLGPU = kDLCUDA;
#endif

#ifndef kDLCPUPinned
TENSORLIFT_OLD_NAME("use kDLCUDAHost [dlpack/cpu-pinned]")
constexpr DLDeviceType kDLCPUPinned = kDLCUDAHost;
#endif

#endif

#endif
