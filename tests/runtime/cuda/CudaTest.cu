// The `Gpu` tests need a GPU and skip without one. The others run anywhere.
#include "../Helpers.h"
#include "KernelsOnHost.h"

#include <tensorlift/cuda.h>

namespace tensorlift::test {
namespace {

template <class T>
__global__ void doubleAndTranspose(PackedTensorAccessor32<const T, 2, RestrictPtrTraits> in,
                                   PackedTensorAccessor64<T, 2, RestrictPtrTraits> out) {
  if (threadIdx.x < in.size(1))
    out[threadIdx.x][blockIdx.x] = in[blockIdx.x][threadIdx.x] + in[blockIdx.x][threadIdx.x];
}

__global__ void storeLate(float *target, float value) {
  for (const long long start = clock64(); clock64() - start < 100'000'000;) {
  }
  *target = value;
}

/// Queues a write that lands well after the host has gone on.
void writeLate(const Tensor &tensor, float value) {
  storeLate<<<1, 1, 0, cuda::getCurrentCUDAStream()>>>(tensor.data_ptr<float>(), value);
  TENSORLIFT_CUDA_KERNEL_LAUNCH_CHECK();
}

class Gpu : public testing::Test {
  void SetUp() override {
    if (!cuda::is_available())
      GTEST_SKIP() << "this machine has no CUDA GPU";
  }
};

TEST_F(Gpu, FillsEveryType) {
  for (const ScalarType type : allScalarTypes()) {
    const Tensor tensor = zeros({2, 3}, device(kCUDA).dtype(type));
    tensor.select(1, 1).fill_(1);
    EXPECT_EQ(valuesOf(tensor.cpu()), (Values{0, 1, 0, 0, 1, 0})) << type;
  }
}

TEST_F(Gpu, CastsStridedTensorsLikeTheCpu) {
  const auto view = [](const Tensor &base) { return base.permute({2, 0, 1}).slice(2, 1, 5, 2); };
  for (const ScalarType from : allScalarTypes()) {
    const Tensor host = iota({4, 5, 6}, from), gpu = host.cuda();
    for (const ScalarType to : allScalarTypes()) {
      const Tensor cast = empty({6, 4, 2}, gpu.options().dtype(to)).copy_(view(gpu));
      EXPECT_EQ(valuesOf(cast.cpu()), valuesOf(view(host).to(to))) << from << " to " << to;
    }
  }
}

TEST_F(Gpu, CopiesMoreElementsThanThreads) {
  const Tensor host = iota({4100, 4100}, kInt).t();
  const Tensor expected = host.contiguous(), actual = host.cuda().contiguous().cpu();
  EXPECT_EQ(std::memcmp(actual.data_ptr(), expected.data_ptr(), expected.nbytes()), 0);
}

TEST_F(Gpu, KernelsUseAccessors) {
  for (const ScalarType type : {kFloat, kHalf, kBFloat16, kComplexFloat}) {
    const Tensor in = iota({2, 3}, type).cuda(), out = in.new_empty({3, 2});
    TENSORLIFT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(kHalf, kBFloat16, type, "double", [&] {
      doubleAndTranspose<scalar_t><<<2, 32, 0, cuda::getCurrentCUDAStream()>>>(
          in.packed_accessor32<const scalar_t, 2, RestrictPtrTraits>(),
          out.packed_accessor64<scalar_t, 2, RestrictPtrTraits>());
    });
    TENSORLIFT_CUDA_KERNEL_LAUNCH_CHECK();
    EXPECT_EQ(valuesOf(out), (Values{0, 6, 2, 8, 4, 10})) << type;
  }
}

TEST_F(Gpu, WorkFollowsTheCurrentStream) {
  const cuda::CUDAStream side = cuda::getStreamFromPool();
  {
    const cuda::CUDAStreamGuard guard(side);
    const Tensor tensor = zeros({1}, kCUDA);
    writeLate(tensor, 5);
    EXPECT_EQ(tensor.to(kInt).item<int>(), 5);
    EXPECT_TRUE(side.query());
  }
  EXPECT_EQ(cuda::getCurrentCUDAStream(), cuda::getDefaultCUDAStream());
}

TEST_F(Gpu, ThePoolReusesMemory) {
  const void *first = empty({1 << 20}, kCUDA).data_ptr();
  EXPECT_EQ(empty({1 << 20}, kCUDA).data_ptr(), first);
  cuda::emptyCache();
  EXPECT_REFUSED(OutOfMemoryError, "1125899906842624 bytes", empty({1L << 48}, kCUDA));
  EXPECT_EQ(ones({1}, kCUDA).item<int>(), 1);
}

TEST_F(Gpu, ARecordedStreamDelaysReuse) {
  const cuda::CUDAStream side = cuda::getStreamFromPool();
  {
    const Tensor tensor = empty({1}, kCUDA);
    side.wait_stream(cuda::getCurrentCUDAStream());
    const cuda::CUDAStreamGuard guard(side);
    writeLate(tensor, 5);
    cuda::record_stream(tensor, side);
  }
  const Tensor next = ones({1}, kCUDA);
  side.synchronize();
  EXPECT_EQ(next.item<int>(), 1);
}

TEST_F(Gpu, PinnedMemoryOutlivesANonBlockingCopy) {
  const Tensor gpu = zeros({3}, kCUDA);
  writeLate(gpu, 5);
  {
    const Tensor pinned = iota({3}).pin_memory();
    EXPECT_TRUE(pinned.is_pinned());
    gpu.copy_(pinned, /*non_blocking=*/true);
  }
  EXPECT_EQ(valuesOf(gpu), (Values{0, 1, 2}));
}

TEST_F(Gpu, ResizesAndCrossesDLPack) {
  const Tensor tensor = iota({2}).cuda();
  tensor.resize_({1000});
  const Tensor shared = fromDLPackVersioned(toDLPackVersioned(tensor));
  EXPECT_EQ(shared.device(), Device(kCUDA, 0));
  EXPECT_EQ(from_blob(shared.data_ptr(), {2}, kCUDA)[1].item<int>(), 1);
}

TEST_F(Gpu, CopiesBetweenGpus) {
  EXPECT_REFUSED(ValueError, "no GPU 100", cuda::CUDAGuard guard(100));
  if (cuda::device_count() < 2)
    GTEST_SKIP() << "this machine has one GPU";
  const Tensor there = iota({2, 2}).cuda().t().to(Device(kCUDA, 1), kInt);
  EXPECT_EQ(there.get_device(), 1);
  EXPECT_EQ(cuda::current_device(), 0);
  EXPECT_EQ(valuesOf(there), (Values{0, 2, 1, 3}));
}

TEST(Cuda, WithoutAGpuEachCallSaysSo) {
  if (cuda::is_available())
    GTEST_SKIP() << "this machine has a GPU";
  EXPECT_REFUSED(cuda::CUDAError, "no usable CUDA GPU", empty({1}, kCUDA));
  EXPECT_REFUSED(cuda::CUDAError, "no usable CUDA GPU", ones({1}).to(Device(kCUDA, 0)));
  EXPECT_REFUSED(cuda::CUDAError, "no usable CUDA GPU", ones({1}).pin_memory());
  EXPECT_REFUSED(cuda::CUDAError, "no usable CUDA GPU", cuda::getCurrentCUDAStream());
  EXPECT_REFUSED(cuda::CUDAError, "no usable CUDA GPU", cuda::getStreamFromPool(false, 0));
  EXPECT_REFUSED(cuda::CUDAError, "no usable CUDA GPU", cuda::CUDAGuard guard(0));
  EXPECT_FALSE(ones({1}).is_pinned());
}

TEST(Cuda, ChecksNameTheCall) {
  const auto fail = [](cudaError_t code) { return code; };
  EXPECT_REFUSED(cuda::CUDAError, "cudaErrorInvalidValue from fail(cudaErrorInvalidValue)",
                 TENSORLIFT_CUDA_CHECK(fail(cudaErrorInvalidValue)));
  EXPECT_REFUSED(OutOfMemoryError, "out of memory",
                 TENSORLIFT_CUDA_CHECK(fail(cudaErrorMemoryAllocation)));
  EXPECT_REFUSED(ValueError, "device cpu", cuda::CUDAGuard guard(ones({1}).device()));
  EXPECT_EQ(Half(__half(Half(1.5F))), 1.5F);
}

CopyPlan planFor(const Tensor &dst, const Tensor &src) {
  CopyPlan plan{static_cast<char *>(dst.data_ptr()), static_cast<char *>(src.data_ptr()),
                dst.scalar_type(), src.scalar_type()};
  for (int64_t d = 0; d < dst.dim(); ++d) {
    plan.sizes.push_back(dst.size(d));
    plan.dstStrides.push_back(dst.stride(d) * dst.element_size());
    plan.srcStrides.push_back(src.stride(d) * src.element_size());
  }
  return plan;
}

TEST(Cuda, KernelBodiesAgreeWithTheCpuLoops) {
  for (const ScalarType from : allScalarTypes()) {
    const Tensor base = iota({60}, from);
    const Tensor src = from_blob(base[4].data_ptr(), {5, 3, 2}, {-1, 20, 5}, from);
    for (const ScalarType to : allScalarTypes()) {
      const Tensor narrow = zeros(src.sizes(), to), wide = zeros(src.sizes(), to);
      runOnHost<uint32_t>(planFor(narrow, src), false);
      runOnHost<uint64_t>(planFor(wide, src), false);
      EXPECT_EQ(valuesOf(narrow), valuesOf(src.to(to))) << from << " to " << to;
      EXPECT_EQ(valuesOf(wide), valuesOf(narrow));
    }
    const Tensor filled = zeros({4}, from);
    runOnHost<uint32_t>(planFor(filled.slice(0, 1, 4, 2), base[1].expand({2})), true);
    EXPECT_EQ(valuesOf(filled), (Values{0, 1, 0, 1})) << from;
  }
}

} // namespace
} // namespace tensorlift::test
