// Tensors over memory that someone else allocated.
#pragma once

#include <tensorlift/tensor/Factories.h>

namespace tensorlift::detail {

/// An owner that calls `deleter(argument)`, if there is a deleter.
DataPtr ownerFor(Deleter deleter, void *argument);

/// Views the elements around `first`, in a storage that spans exactly what they touch.
Tensor viewExternal(void *first, IntArrayRef sizes, IntArrayRef strides, ScalarType type,
                    Device device, DataPtr &&owner);

} // namespace tensorlift::detail
