#include "Internal.h"

#include <tensorlift/cuda/Memory.h>

#include <algorithm>
#include <mutex>

namespace tensorlift::cuda {
namespace {

struct DeviceBlock {
  explicit DeviceBlock(CUDAStream home) : home(home) {}

  void *data = nullptr;
  CUDAStream home;
  std::mutex mutex;
  std::vector<CUDAStream> otherUsers;
};

struct PinnedBlock {
  void *data = nullptr;
  std::mutex mutex;
  std::vector<detail::Event> pendingCopies;
};

/// Null until a GPU is first used, and never destroyed.
std::atomic<cudaMemPool_t> pools[kMaxDevices];

cudaMemPool_t poolOf(DeviceIndex index) {
  std::atomic<cudaMemPool_t> &slot = pools[static_cast<uint8_t>(index)];
  if (cudaMemPool_t existing = slot)
    return existing;

  // A pool of our own, since the default one belongs to the whole process.
  cudaMemPoolProps properties{}; // NOLINT(bugprone-invalid-enum-default-initialization)
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = static_cast<uint8_t>(index);
  cudaMemPool_t pool = nullptr;
  TENSORLIFT_CUDA_CHECK(cudaMemPoolCreate(&pool, &properties));
  // Otherwise every synchronisation would hand the free memory back to the driver.
  uint64_t keep = UINT64_MAX;
  TENSORLIFT_CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));

  cudaMemPool_t winner = nullptr;
  if (slot.compare_exchange_strong(winner, pool))
    return pool;
  TENSORLIFT_CUDA_CHECK(cudaMemPoolDestroy(pool));
  return winner;
}

/// A deleter cannot throw. It fails only when CUDA is shutting down or the context is lost, and in
/// both cases the memory is gone already.
template <class Block, void (*Free)(Block &)>
void deleteBlock(void *context) noexcept {
  const std::unique_ptr<Block> block(static_cast<Block *>(context));
  try {
    Free(*block);
  } catch (const Error &) { // NOLINT(bugprone-empty-catch)
  }
}

void freeOnDevice(DeviceBlock &block) {
  const CUDAGuard guard(block.home.device());
  for (const CUDAStream &user : block.otherUsers)
    block.home.wait_stream(user);
  TENSORLIFT_CUDA_CHECK(cudaFreeAsync(block.data, block.home));
}

void freePinned(PinnedBlock &block) {
  for (const detail::Event &copy : block.pendingCopies)
    TENSORLIFT_CUDA_CHECK(cudaEventSynchronize(copy.get()));
  TENSORLIFT_CUDA_CHECK(cudaFreeHost(block.data));
}

constexpr DeleterFnPtr kDeviceDeleter = deleteBlock<DeviceBlock, freeOnDevice>;
constexpr DeleterFnPtr kPinnedDeleter = deleteBlock<PinnedBlock, freePinned>;

void checkAllocated(cudaError_t status, size_t nbytes, Device device) {
  if (status != cudaSuccess)
    detail::throwError(status, str("allocating ", nbytes, " bytes on ", device).c_str());
}

class DeviceAllocator final : public Allocator {
public:
  DataPtr allocate(size_t nbytes) override {
    const CUDAStream stream = getCurrentCUDAStream();
    if (nbytes == 0)
      return {nullptr, stream.device()};
    auto block = std::make_unique<DeviceBlock>(stream);
    checkAllocated(
        cudaMallocFromPoolAsync(&block->data, nbytes, poolOf(stream.device_index()), stream),
        nbytes, stream.device());
    return {block->data, block.release(), kDeviceDeleter, stream.device()};
  }
};

class PinnedAllocator final : public Allocator {
public:
  DataPtr allocate(size_t nbytes) override {
    auto block = std::make_unique<PinnedBlock>();
    // Even an empty tensor gets an address, by which `is_pinned` can know it.
    checkAllocated(cudaHostAlloc(&block->data, std::max<size_t>(nbytes, 1), cudaHostAllocPortable),
                   nbytes, kCPU);
    return {block->data, block.release(), kPinnedDeleter, kCPU};
  }
};

} // namespace

Allocator *getCUDADeviceAllocator() {
  static auto *const allocator = new DeviceAllocator;
  return allocator;
}

Allocator *getPinnedMemoryAllocator() {
  static auto *const allocator = new PinnedAllocator;
  return allocator;
}

bool detail::holdForStream(const DataPtr &memory, const CUDAStream &stream) {
  if (memory.get_deleter() == kDeviceDeleter) {
    auto &block = *static_cast<DeviceBlock *>(memory.get_context());
    const std::lock_guard lock(block.mutex);
    // Another thread may free the block, and the handle would then name that thread's stream. The
    // legacy stream waits for the streams of all threads.
    const CUDAStream user = stream.stream() == cudaStreamPerThread
                                ? CUDAStream(cudaStreamLegacy, stream.device_index())
                                : stream;
    if (user != block.home && std::ranges::count(block.otherUsers, user) == 0)
      block.otherUsers.push_back(user);
    return true;
  }
  if (memory.get_deleter() == kPinnedDeleter) {
    auto &block = *static_cast<PinnedBlock *>(memory.get_context());
    const std::lock_guard lock(block.mutex);
    std::erase_if(block.pendingCopies,
                  [](const Event &copy) { return cudaEventQuery(copy.get()) == cudaSuccess; });
    block.pendingCopies.emplace_back(stream);
    return true;
  }
  return false;
}

void record_stream(const Tensor &tensor, CUDAStream stream) {
  detail::holdForStream(tensor.storage().data_ptr(), stream);
}

void emptyCache() {
  for (int index = 0; index < kMaxDevices; ++index) {
    if (cudaMemPool_t pool = pools[index]) {
      // Memory counts as free only once the host has seen its stream get that far.
      const CUDAGuard guard(index);
      device_synchronize();
      TENSORLIFT_CUDA_CHECK(cudaMemPoolTrimTo(pool, 0));
    }
  }
}

} // namespace tensorlift::cuda
