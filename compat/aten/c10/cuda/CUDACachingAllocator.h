#pragma once

#include <c10/cuda/CUDAStream.h>
#include <tensorlift/cuda/Memory.h>

#include <mutex>
#include <unordered_map>

namespace c10::cuda::CUDACachingAllocator {

using ::tensorlift::cuda::emptyCache;

inline namespace without_pytorch {

inline Allocator *get() { return ::tensorlift::cuda::getCUDADeviceAllocator(); }

/// Owns what `raw_alloc` has handed out. It is never destroyed, since CUDA may be gone by then.
struct RawBlocks {
  static RawBlocks &instance() {
    static auto &blocks = *new RawBlocks;
    return blocks;
  }

  std::mutex mutex;
  std::unordered_map<void *, DataPtr> owners;
};

inline void *raw_alloc(size_t bytes) {
  if (bytes == 0)
    return nullptr;
  DataPtr owner = get()->allocate(bytes);
  void *memory = owner.get();
  const std::lock_guard<std::mutex> lock(RawBlocks::instance().mutex);
  RawBlocks::instance().owners.emplace(memory, std::move(owner));
  return memory;
}

inline void raw_delete(void *memory) {
  const std::lock_guard<std::mutex> lock(RawBlocks::instance().mutex);
  TORCH_CHECK(!memory || RawBlocks::instance().owners.erase(memory),
              "invalid device pointer: ", memory)
}

} // namespace without_pytorch
} // namespace c10::cuda::CUDACachingAllocator
