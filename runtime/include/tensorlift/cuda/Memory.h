#pragma once

#include <tensorlift/cuda/Stream.h>
#include <tensorlift/tensor/Tensor.h>

namespace tensorlift::cuda {

/// Allocates from a pool per GPU, in the order of the current stream, and frees in the order of
/// that same stream. Neither waits for the GPU.
Allocator *getCUDADeviceAllocator();

/// Page-locked host memory. Freeing it waits for the non-blocking copies that use it.
Allocator *getPinnedMemoryAllocator();

/// Declares that `stream` uses `tensor` too, so that its memory is not reused before that stream is
/// done. Does nothing for memory from another allocator.
void record_stream(const Tensor &tensor, CUDAStream stream);

/// Returns the unused memory of the pools to the driver.
void emptyCache();

} // namespace tensorlift::cuda
