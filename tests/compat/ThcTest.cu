// THC under nvcc. The tests that need a GPU skip without one.

#include <ATen/cuda/CUDAGuard.h>
#include <ATen/cuda/CUDAStream.h>
#include <THC/THC.h>
#include <THC/THCAtomics.cuh>
#include <THC/THCDeviceUtils.cuh>
#include <THC/THCNumerics.cuh>
#include <THC/THCThrustAllocator.cuh>

#include <gmock/gmock.h>

// PyTorch used to define it.
extern THCState *state;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Thc, TheStateExists) { EXPECT_NE(state, nullptr); }

TEST(Thc, ChecksAreExpressions) {
  int calls = 0;
  calls == 0 ? THCudaCheck((++calls, cudaSuccess)) : void();
  EXPECT_EQ(calls, 1);
  EXPECT_THAT([] { THCudaCheck(cudaErrorInvalidValue); },
              ThrowsMessage<std::runtime_error>(HasSubstr("error (1) : invalid argument")));
  EXPECT_THROW(THCublasCheck(CUBLAS_STATUS_INVALID_VALUE), std::runtime_error);
  EXPECT_THROW(THCAssertSameGPU(false), std::runtime_error);
}

TEST(Thc, DivisionRoundsUpAndKeepsItsType) {
  static_assert(std::is_same_v<decltype(THCCeilDiv(1L, 512L)), long>);
  EXPECT_EQ(THCCeilDiv(512, 512), 1);
  EXPECT_EQ(THCCeilDiv(513, 512), 2);
  EXPECT_EQ(THCRoundUp(513, 512), 1024);
}

TEST(Thc, TheMinimumIsTheLowestValue) {
  EXPECT_EQ(THCNumerics<float>::min(), std::numeric_limits<float>::lowest());
  EXPECT_EQ(THCNumerics<int64_t>::max(), INT64_MAX);
  EXPECT_EQ(float(THCNumerics<at::Half>::min()), -65504);
  EXPECT_EQ(THCNumerics<double>::upper_bound(), INFINITY);
  EXPECT_EQ(float(THCNumerics<at::Half>::sqrt(THCNumerics<at::Half>::abs(-9))), 3);
  EXPECT_EQ((ScalarConvert<double, int>::to(2.5)), 2);
}

TEST(Thc, PowersOfIntegersAreExact) {
  EXPECT_EQ(THCNumerics<int64_t>::pow(3, 39), 4052555153018976267);
  EXPECT_EQ(THCNumerics<int64_t>::pow(-7, 21), -558545864083284007);
  EXPECT_EQ(THCNumerics<int>::pow(0, 0), 1);
  EXPECT_EQ(THCNumerics<uint8_t>::pow(3, 200), 161); // Modulo 256.
  EXPECT_EQ(THCNumerics<float>::pow(4, -0.5), 0.5);
}

TEST(Thc, GettingTheStateNeedsNoGpu) { EXPECT_EQ(at::globalContext().getTHCState(), state); }

TEST(Thc, OnlyASingleColumnGetsANewLeadingDimension) {
  using tensorlift::legacy::leadingDimension;
  EXPECT_EQ(leadingDimension('n', 5, 1, 1), 5);
  EXPECT_EQ(leadingDimension('t', 1, 5, 1), 5);
  EXPECT_EQ(leadingDimension('n', 1, 5, 3), 3);
  EXPECT_EQ(leadingDimension('t', 5, 1, 3), 3);
  EXPECT_THROW(leadingDimension('n', 2, 2, int64_t{1} << 31), std::runtime_error);
  EXPECT_THROW(leadingDimension('x', 2, 2, 2), std::runtime_error);
}

class ThcOnGpu : public testing::Test {
protected:
  void SetUp() override {
    if (c10::cuda::device_count() == 0)
      GTEST_SKIP() << "there is no GPU";
  }

  static at::Tensor upload(std::vector<float> values) {
    return at::from_blob(values.data(), {static_cast<int64_t>(values.size())}).to(at::kCUDA);
  }
  static std::vector<float> download(const at::Tensor &tensor) {
    const at::Tensor host = tensor.to(at::kCPU, at::kFloat);
    return {host.data<float>(), host.data<float>() + host.numel()};
  }
};

template <typename T>
__global__ void count(T *counters) {
  atomicAdd(counters + 1, T(WARP_SHFL_XOR(THCCeilDiv(1, 2), 1)));
}

TEST_F(ThcOnGpu, AtomicsLeaveTheirNeighboursAlone) {
  for (const at::ScalarType type :
       {at::kByte, at::kChar, at::kShort, at::kLong, at::kHalf, at::kDouble}) {
    const at::Tensor counters = at::zeros(at::CUDA(type), {4});
    AT_DISPATCH_ALL_TYPES_AND_HALF(counters.type(), "count", [&] {
      count<<<2, 32, 0, THCState_getCurrentStream(state)>>>(counters.data<scalar_t>());
    });
    THCudaCheck(cudaThreadSynchronize());
    EXPECT_THAT(download(counters), ElementsAre(0, 64, 0, 0));
  }
}

TEST_F(ThcOnGpu, FollowsTheCurrentStream) {
  const at::cuda::CUDAStream stream = at::cuda::getStreamFromPool();
  const at::cuda::CUDAStreamGuard guard(stream);
  EXPECT_EQ(THCState_getCurrentStream(at::globalContext().lazyInitCUDA()), stream.stream());
  EXPECT_EQ(THCState_getCurrentStreamOnDevice(state, stream.device_index()), stream.stream());
  cudaStream_t ofHandle = nullptr;
  THCublasCheck(cublasGetStream(THCState_getCurrentBlasHandle(state), &ofHandle));
  EXPECT_EQ(ofHandle, stream.stream());
  EXPECT_EQ(THCState_getCurrentDeviceProperties(state)->warpSize, 32);
}

TEST_F(ThcOnGpu, Allocates) {
  void *memory = THCudaMalloc(state, 100);
  EXPECT_EQ(cudaMemset(memory, 0, 100), cudaSuccess);
  THCudaFree(state, memory);
  EXPECT_THROW(THCThrustAllocator{state}.deallocate(static_cast<char *>(memory), 100), c10::Error);
}

TEST_F(ThcOnGpu, MultipliesColumnMajor) {
  const at::Tensor a = upload({1, 4, 2, 5, 3, 6}), b = upload({1, 0, 1, 0, 1, 1});
  const at::Tensor c = upload({0, 0, 0, 0});
  THCudaBlas_Sgemm(state, 'n', 'n', 2, 2, 3, 1, a.data<float>(), 2, b.data<float>(), 3, 0,
                   c.data<float>(), 2);
  EXPECT_THAT(download(c), ElementsAre(4, 10, 5, 11));
  THCudaBlas_Sgemv(state, 'n', 2, 3, 1, a.data<float>(), 2, b.data<float>(), 1, 1, c.data<float>(),
                   2);
  EXPECT_THAT(download(c), ElementsAre(8, 10, 15, 11));
}

} // namespace
