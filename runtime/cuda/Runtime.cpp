// CUDA as the core sees it.
#include "Internal.h"
#include "Kernels.h"

#include <tensorlift/cuda/Memory.h>

#include <algorithm>

namespace tensorlift::cuda {
namespace {

/// A misaligned access would not just fail: it would end the CUDA context.
void checkAligned(const char *address, ScalarType type) {
  const size_t alignment = visitScalarType(type, []<class T>(TypeTag<T>) { return alignof(T); });
  TENSORLIFT_CHECK(reinterpret_cast<uintptr_t>(address) % alignment == 0, "the ", type,
                   " elements at ", static_cast<const void *>(address), " are not aligned to ",
                   alignment, " bytes, which a GPU needs");
}

void launchChecked(const CopyPlan &plan, bool fills) {
  checkAligned(plan.dst, plan.dstType);
  checkAligned(plan.src, plan.srcType);
  TENSORLIFT_CUDA_CHECK(detail::launch(plan, fills, getCurrentCUDAStream()));
}

bool isOneRun(const CopyPlan &plan, const DimVector &strides) {
  return strides.size() == 1 && std::cmp_equal(strides[0], elementSize(plan.dstType));
}

CUDAStream streamOf(const ByteRef &bytes) {
  return getCurrentCUDAStream(bytes.storage.device().index());
}

void transferBetweenGpus(ByteRef dst, ByteRef src, size_t nbytes) {
  // The copy follows the work on both sides, and later work on both sides follows the copy.
  const CUDAStream from = streamOf(src), to = streamOf(dst);
  const CUDAGuard guard(from.device());
  from.wait_stream(to);
  if (from == to)
    TENSORLIFT_CUDA_CHECK(
        cudaMemcpyAsync(dst.address, src.address, nbytes, cudaMemcpyDeviceToDevice, from));
  else
    TENSORLIFT_CUDA_CHECK(cudaMemcpyPeerAsync(dst.address, to.device_index(), src.address,
                                              from.device_index(), nbytes, from));
  to.wait_stream(from);
  // A storage that grows frees its old block next, and may have been allocated on another stream.
  detail::holdForStream(src.storage.data_ptr(), from);
}

class Runtime final : public DeviceRuntime {
public:
  DeviceIndex currentDevice() override { return current_device(); }
  void setDevice(DeviceIndex index) override { set_device(index); }
  void restoreDevice(DeviceIndex index) override { detail::maybeSetDevice(index); }
  Allocator *allocator() override { return getCUDADeviceAllocator(); }
  Allocator *pinnedAllocator() override { return getPinnedMemoryAllocator(); }

  DeviceIndex deviceOf(const void *address) override {
    const cudaPointerAttributes attributes = attributesOf(address);
    TENSORLIFT_CHECK_VALUE(attributes.type != cudaMemoryTypeUnregistered, "the memory at ", address,
                           " is not on a GPU");
    return Device(kCUDA, attributes.device).index();
  }

  bool isPinned(const void *address) override {
    return address && is_available() && attributesOf(address).type == cudaMemoryTypeHost;
  }

  void copy(const CopyPlan &plan) override {
    if (plan.dstType == plan.srcType && isOneRun(plan, plan.dstStrides) &&
        isOneRun(plan, plan.srcStrides))
      TENSORLIFT_CUDA_CHECK(cudaMemcpyAsync(plan.dst, plan.src, plan.sizes[0] * plan.dstStrides[0],
                                            cudaMemcpyDeviceToDevice, getCurrentCUDAStream()));
    else
      launchChecked(plan, /*fills=*/false);
  }

  void fill(const CopyPlan &plan) override {
    const char *end = plan.src + elementSize(plan.dstType);
    if (isOneRun(plan, plan.dstStrides) && std::count(plan.src, end, *plan.src) == end - plan.src)
      TENSORLIFT_CUDA_CHECK(cudaMemsetAsync(plan.dst, static_cast<unsigned char>(*plan.src),
                                            plan.sizes[0] * plan.dstStrides[0],
                                            getCurrentCUDAStream()));
    else
      launchChecked(plan, /*fills=*/true);
  }

  void transfer(ByteRef dst, ByteRef src, size_t nbytes, bool nonBlocking) override {
    const bool toHost = dst.storage.device().is_cpu();
    if (!toHost && !src.storage.device().is_cpu())
      return transferBetweenGpus(dst, src, nbytes);

    const CUDAStream stream = streamOf(toHost ? src : dst);
    const CUDAGuard guard(stream.device());
    TENSORLIFT_CUDA_CHECK(cudaMemcpyAsync(dst.address, src.address, nbytes,
                                          toHost ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice,
                                          stream));
    // Host memory from another allocator could be freed while the copy still runs.
    if (!nonBlocking || !detail::holdForStream((toHost ? dst : src).storage.data_ptr(), stream))
      stream.synchronize();
  }

  void waitStream(DeviceIndex index, StreamHandle waiter, StreamHandle producer) override {
    CUDAStream(static_cast<cudaStream_t>(waiter), index)
        .wait_stream({static_cast<cudaStream_t>(producer), index});
  }

  void synchronizeStream(DeviceIndex index, StreamHandle stream) override {
    CUDAStream(static_cast<cudaStream_t>(stream), index).synchronize();
  }

  void recordStream(const DataPtr &memory, StreamHandle stream) override {
    detail::holdForStream(memory, {static_cast<cudaStream_t>(stream), memory.device().index()});
  }

private:
  static cudaPointerAttributes attributesOf(const void *address) {
    cudaPointerAttributes attributes{};
    TENSORLIFT_CUDA_CHECK(cudaPointerGetAttributes(&attributes, address));
    return attributes;
  }
};

} // namespace
} // namespace tensorlift::cuda

/// Nothing calls this. The link flags name it, which pulls this file out of the archive, and it
/// runs before the program's own globals are constructed, since they may be CUDA tensors.
extern "C" [[gnu::constructor(101)]] void tensorlift_register_cuda() {
  static auto *const runtime = new tensorlift::cuda::Runtime;
  tensorlift::setDeviceRuntime(tensorlift::kCUDA, runtime);
}
