// PyTorch's pool of GPU memory. A block belongs to the stream that is current when it is taken.
#pragma once

#include <c10/core/Event.h>
#include <c10/cuda/CUDAGraphsC10Utils.h>
#include <c10/cuda/CUDAStream.h>
#include <tensorlift/core/Allocator.h>
#include <tensorlift/stable/Python.h>

namespace c10 {
using ::tensorlift::Allocator;
using ::tensorlift::DataPtr;
} // namespace c10

namespace c10::cuda::CUDACachingAllocator {
inline namespace stable_abi {

inline void *raw_alloc(size_t bytes) {
  void *memory = nullptr;
  if (aoti_torch_cuda_caching_allocator_raw_alloc(bytes, &memory) == 0)
    return memory;
  // The shim drops the class of the error. If the GPU has failed instead, this call says so.
  size_t available = 0, total = 0;
  C10_CUDA_CHECK(cudaMemGetInfo(&available, &total));
  TENSORLIFT_THROW(OutOfMemoryError, "CUDA out of memory. Tried to allocate ", bytes,
                   " bytes, with ", available, " of ", total, " free");
}

inline void *raw_alloc_with_stream(size_t bytes, cudaStream_t stream) {
  const CUDAStreamGuard guard(getStreamFromExternal(stream, -1));
  return raw_alloc(bytes);
}

inline void raw_delete(void *memory) {
  ::tensorlift::stable::check(aoti_torch_cuda_caching_allocator_raw_delete(memory));
}

/// Takes `tensor.storage().data_ptr()`. The stable ABI cannot do this for other memory.
TENSORLIFT_CALLS_PYTHON inline void recordStream(const Storage::Address &memory,
                                                 CUDAStream stream) {
  memory.storage.tensor().record_stream(stream);
}

class CUDAAllocator final : public Allocator {
public:
  DataPtr allocate(size_t bytes) override {
    const Device device(kCUDA, current_device());
    void *memory = raw_alloc(bytes);
    return {memory, memory,
            [](void *block) { aoti_torch_cuda_caching_allocator_raw_delete(block); }, device};
  }
  void *raw_alloc(size_t bytes) { return CUDACachingAllocator::raw_alloc(bytes); }
  void raw_delete(void *memory) { CUDACachingAllocator::raw_delete(memory); }
  void *raw_allocate(size_t bytes) { return raw_alloc(bytes); }
  void raw_deallocate(void *memory) { raw_delete(memory); }
};

inline CUDAAllocator *get() {
  static CUDAAllocator allocator;
  return &allocator;
}

TENSORLIFT_CALLS_PYTHON inline void emptyCache() {
  const ::tensorlift::stable::python::Gil gil("emptyCache");
  ::tensorlift::stable::python::torchAttr("cuda.empty_cache").call();
}

} // namespace stable_abi
} // namespace c10::cuda::CUDACachingAllocator
