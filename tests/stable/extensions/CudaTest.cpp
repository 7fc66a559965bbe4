// The CUDA headers, over a fake of libtorch_cuda's shims and the runtime's fake of libcudart.
#include "../../runtime/cuda/FakeCuda.h"

#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>

#include <gtest/gtest.h>

#include <map>

namespace {

struct Shims {
  std::map<int32_t, void *> streams;
  /// The stream that was current when each block was taken.
  std::map<void *, void *> blocks;
  /// The GPU that counts as current, while CUDA has not been told.
  std::optional<int32_t> deferred;
} shims;

int32_t resolve(int32_t index) {
  if (index == -1)
    cudaGetDevice(&index);
  return index;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the fake never reads a stream.
cudaStream_t streamAt(uintptr_t address) { return reinterpret_cast<cudaStream_t>(address); }

} // namespace

struct CUDAGuardOpaque {
  int32_t original;
};

AOTITorchError aoti_torch_get_current_device_index(int32_t *index) {
  *index = shims.deferred.value_or(resolve(-1));
  return 0;
}

AOTITorchError aoti_torch_create_cuda_guard(int32_t index, CUDAGuardOpaque **guard) {
  *guard = new CUDAGuardOpaque{resolve(-1)};
  return aoti_torch_cuda_guard_set_index(*guard, index);
}

AOTITorchError aoti_torch_cuda_guard_set_index(CUDAGuardOpaque *, int32_t index) {
  shims.deferred.reset();
  return cudaSetDevice(resolve(index));
}

AOTITorchError aoti_torch_delete_cuda_guard(CUDAGuardOpaque *guard) {
  return cudaSetDevice(std::unique_ptr<CUDAGuardOpaque>(guard)->original);
}

AOTITorchError aoti_torch_get_current_cuda_stream(int32_t index, void **stream) {
  *stream = shims.streams[resolve(index)];
  return 0;
}

AOTITorchError torch_set_current_cuda_stream(void *stream, int32_t index) {
  shims.streams[index] = stream;
  return 0;
}

struct CUDAStreamGuardOpaque {
  c10::cuda::CUDAGuard device;
  void *original;
};

AOTITorchError aoti_torch_create_cuda_stream_guard(void *stream, int32_t index,
                                                   CUDAStreamGuardOpaque **guard) {
  *guard = new CUDAStreamGuardOpaque{c10::cuda::CUDAGuard(static_cast<c10::DeviceIndex>(index)),
                                     std::exchange(shims.streams[index], stream)};
  return 0;
}

AOTITorchError aoti_torch_delete_cuda_stream_guard(CUDAStreamGuardOpaque *guard) {
  const std::unique_ptr<CUDAStreamGuardOpaque> owned(guard);
  shims.streams[resolve(-1)] = owned->original;
  return 0;
}

AOTITorchError torch_get_cuda_stream_from_pool(bool isHighPriority, int32_t, void **stream) {
  *stream = streamAt(isHighPriority ? 0x90 : 0x80);
  return 0;
}

AOTITorchError torch_cuda_stream_synchronize(void *stream, int32_t index) {
  const c10::cuda::CUDAGuard guard(static_cast<c10::DeviceIndex>(index));
  return cudaStreamSynchronize(static_cast<cudaStream_t>(stream));
}

AOTITorchError torch_get_current_cuda_blas_handle(void **handle) {
  *handle = &shims;
  return 0;
}

AOTITorchError aoti_torch_cuda_caching_allocator_raw_alloc(uint64_t bytes, void **memory) {
  if (bytes > INT32_MAX)
    return 1;
  *memory = std::malloc(bytes);
  shims.blocks[*memory] = shims.streams[resolve(-1)];
  return 0;
}

AOTITorchError aoti_torch_cuda_caching_allocator_raw_delete(void *memory) {
  shims.blocks.erase(memory);
  std::free(memory);
  return 0;
}

namespace {

using namespace at::cuda;

struct Cuda : testing::Test {
  Cuda() {
    shims = {};
    fakeCudaReset();
    cudaSetDevice(1);
    cudaSetDevice(0);
    fakeCudaTakeLog();
  }
};

TEST_F(Cuda, TheCurrentStreamIsPyTorchs) {
  shims.streams[1] = streamAt(0x70);
  EXPECT_EQ(getCurrentCUDAStream(), getDefaultCUDAStream(0));
  EXPECT_EQ(cudaStream_t(getCurrentCUDAStream(1)), streamAt(0x70));
  const CUDAGuard guard(at::Device("cuda:1"));
  EXPECT_EQ(getCurrentCUDAStream(), getStreamFromExternal(streamAt(0x70), 1));
}

TEST_F(Cuda, GuardsRestoreTheFirstDevice) {
  {
    OptionalCUDAGuard guard(std::optional<at::Device>{});
    EXPECT_EQ(current_device(), 0);
    guard.set_index(1);
    guard.set_device(at::Device(at::kCUDA, 1));
    EXPECT_EQ(current_device(), 1);
  }
  EXPECT_EQ(current_device(), 0);
  EXPECT_THROW(CUDAGuard{at::Device(at::kCPU)}, c10::Error);
}

TEST_F(Cuda, SettingTheDeviceCancelsADeferredSwitch) {
  shims.deferred = 1;
  set_device(0);
  EXPECT_EQ(current_device(), 0);
}

TEST_F(Cuda, StreamGuardsRestoreEachDevice) {
  shims.streams[1] = streamAt(0x70);
  {
    CUDAStreamGuard guard(getStreamFromPool(true, 1));
    EXPECT_EQ(getCurrentCUDAStream(), getStreamFromExternal(streamAt(0x90), 1));
    guard.reset_stream(getStreamFromPool(false, 0));
    EXPECT_EQ(getCurrentCUDAStream(), getStreamFromExternal(streamAt(0x80), 0));
  }
  EXPECT_EQ(getCurrentCUDAStream(), getDefaultCUDAStream(0));
  EXPECT_EQ(getCurrentCUDAStream(1).stream(), streamAt(0x70));
}

TEST_F(Cuda, StreamsAndEventsUseTheirOwnDevice) {
  const CUDAStream side = getStreamFromPool(false, 1);
  CUDAEvent event;
  event.block(side);
  EXPECT_TRUE(event.query());
  event.record(side);
  event.block(getDefaultCUDAStream());
  EXPECT_TRUE(side.query());
  side.synchronize();
  EXPECT_STREQ(fakeCudaTakeLog(), "0:0 waits for 1:80\nquery 1:80\nsynchronize 1:80\n");
  EXPECT_THROW(event.record(), c10::Error);
}

TEST_F(Cuda, StreamsAndEventsHaveAFormForAnyDevice) {
  const c10::Stream side = getStreamFromPool(-1, 1);
  EXPECT_EQ(CUDAStream(side), getStreamFromPool(true, 1));
  EXPECT_NE(side.id(), getDefaultCUDAStream(1).id());
  c10::Event event(at::kCUDA);
  event.record(side);
  getDefaultCUDAStream().unwrap().wait(event);
  EXPECT_STREQ(fakeCudaTakeLog(), "0:0 waits for 1:90\n");
  EXPECT_THROW(CUDAStream(c10::Stream(c10::Stream::DEFAULT, at::kCPU)), c10::Error);
}

TEST_F(Cuda, AGuardForSeveralStreamsKeepsTheDevice) {
  {
    const CUDAMultiStreamGuard guard({getStreamFromPool(false, 0), getStreamFromPool(true, 1)});
    EXPECT_EQ(getCurrentCUDAStream(), getStreamFromExternal(streamAt(0x80), 0));
    EXPECT_EQ(getCurrentCUDAStream(1).stream(), streamAt(0x90));
  }
  EXPECT_EQ(getCurrentCUDAStream(), getDefaultCUDAStream(0));
  EXPECT_EQ(getCurrentCUDAStream(1), getDefaultCUDAStream(1));
}

TEST_F(Cuda, SomeFunctionsReturnTheirStatus) {
  EXPECT_EQ(MaybeSetDevice(1), cudaSuccess);
  EXPECT_EQ(ExchangeDevice(0), 1);
  EXPECT_NE(SetDevice(2), cudaSuccess);
  EXPECT_EQ(current_device(), 0);
}

TEST_F(Cuda, MemoryComesFromPyTorchsPool) {
  void *raw = CUDACachingAllocator::raw_alloc_with_stream(8, streamAt(0x70));
  EXPECT_EQ(shims.blocks.at(raw), streamAt(0x70));
  CUDACachingAllocator::raw_delete(raw);
  {
    const auto owned = getCUDADeviceAllocator()->allocate(8);
    EXPECT_EQ(shims.blocks.at(owned.get()), nullptr);
  }
  EXPECT_TRUE(shims.blocks.empty());
}

TEST_F(Cuda, TheBlasHandleIsPyTorchs) {
  EXPECT_EQ(static_cast<void *>(getCurrentCUDABlasHandle()), &shims);
}

TEST_F(Cuda, FailuresThrow) {
  EXPECT_THROW(set_device(2), c10::Error);
  EXPECT_THROW(C10_CUDA_CHECK(cudaErrorMemoryAllocation), c10::OutOfMemoryError);
  EXPECT_THROW(CUDACachingAllocator::raw_alloc(SIZE_MAX), c10::OutOfMemoryError);
  fakeCudaFailKernel();
  EXPECT_THROW(getCurrentCUDAStream().synchronize(), c10::Error);
}

} // namespace
