// Streams and devices.
#pragma once

#include <c10/core/TensorOptions.h>
#include <c10/cuda/CUDAException.h>
#include <tensorlift/cuda/Stream.h>

namespace c10::cuda {
using ::tensorlift::cuda::CUDAGuard;
using ::tensorlift::cuda::CUDAStream;
using ::tensorlift::cuda::CUDAStreamGuard;
using ::tensorlift::cuda::current_device;
using ::tensorlift::cuda::device_count;
using ::tensorlift::cuda::device_synchronize;
using ::tensorlift::cuda::getCurrentCUDAStream;
using ::tensorlift::cuda::getDefaultCUDAStream;
using ::tensorlift::cuda::getStreamFromExternal;
using ::tensorlift::cuda::getStreamFromPool;
using ::tensorlift::cuda::OptionalCUDAGuard;
using ::tensorlift::cuda::set_device;
using ::tensorlift::cuda::setCurrentCUDAStream;
} // namespace c10::cuda
