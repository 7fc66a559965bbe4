// The C functions of libtorch_cuda. All are in PyTorch 2.10.
#pragma once

#include <tensorlift/stable/shim.h>

struct CUDAGuardOpaque;
struct CUDAStreamGuardOpaque;

extern "C" {

TENSORLIFT_SHIM AOTITorchError aoti_torch_get_current_device_index(int32_t *index);
TENSORLIFT_SHIM AOTITorchError aoti_torch_create_cuda_guard(int32_t index, CUDAGuardOpaque **guard);
TENSORLIFT_SHIM AOTITorchError aoti_torch_cuda_guard_set_index(CUDAGuardOpaque *guard,
                                                               int32_t index);
TENSORLIFT_SHIM AOTITorchError aoti_torch_delete_cuda_guard(CUDAGuardOpaque *guard);

// A `stream` here is a cudaStream_t. The handle and the id of PyTorch's own Stream are not.
TENSORLIFT_SHIM AOTITorchError aoti_torch_get_current_cuda_stream(int32_t index, void **stream);
TENSORLIFT_SHIM AOTITorchError torch_set_current_cuda_stream(void *stream, int32_t index);
TENSORLIFT_SHIM AOTITorchError torch_get_cuda_stream_from_pool(bool isHighPriority, int32_t index,
                                                               void **stream);
TENSORLIFT_SHIM AOTITorchError torch_cuda_stream_synchronize(void *stream, int32_t index);
TENSORLIFT_SHIM AOTITorchError aoti_torch_create_cuda_stream_guard(void *stream, int32_t index,
                                                                   CUDAStreamGuardOpaque **guard);
TENSORLIFT_SHIM AOTITorchError aoti_torch_delete_cuda_stream_guard(CUDAStreamGuardOpaque *guard);

TENSORLIFT_SHIM AOTITorchError torch_get_current_cuda_blas_handle(void **handle);
TENSORLIFT_SHIM AOTITorchError aoti_torch_cuda_caching_allocator_raw_alloc(uint64_t bytes,
                                                                           void **memory);
TENSORLIFT_SHIM AOTITorchError aoti_torch_cuda_caching_allocator_raw_delete(void *memory);
}
