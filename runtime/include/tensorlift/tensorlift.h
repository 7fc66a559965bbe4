// The whole runtime. The optional components are <tensorlift/cuda.h> and <tensorlift/python.h>.
//
// A header includes only from its own folder and those before it:
//
//   support -> scalar -> core -> tensor -> cuda, python
#pragma once

#include <tensorlift/core/DeviceGuard.h>
#include <tensorlift/scalar/Dispatch.h>
#include <tensorlift/tensor/DLPack.h>
#include <tensorlift/tensor/Factories.h>
#include <tensorlift/tensor/Tensor.h>
