// Which GPU and which stream the CUDA component uses, as the fake CUDA runtime sees it.
#include "FakeCuda.h"

#include "../Helpers.h"

#include <ATen/ATen.h>
#include <tensorlift/cuda.h>

namespace tensorlift::test {
namespace {

const Device first(kCUDA, 0), second(kCUDA, 1);

class FakeCuda : public testing::Test {
protected:
  FakeCuda() {
    fakeCudaReset();
    cuda::set_device(0);
  }

  static std::string log() { return fakeCudaTakeLog(); }

  /// What code that calls CUDA directly sees.
  static int deviceOfCuda() {
    int index = -1;
    cudaGetDevice(&index);
    return index;
  }

  static void useTheSecondGpu() {
    static_cast<void>(empty({1}, second));
    log();
  }
};

TEST_F(FakeCuda, AGuardMakesNoContextOnAnUnusedGpu) {
  empty({2}, second).zero_();
  EXPECT_EQ(log(), "context on 1\nallocate on 1:0\nfill on 1:0\nfree on 1:0\n");
  EXPECT_EQ(cuda::current_device(), 0);
}

TEST_F(FakeCuda, NorDoNestedGuardsCopiesAndStreams) {
  {
    const cuda::CUDAGuard outer(second);
    const cuda::CUDAGuard inner(second);
  }
  const Tensor tensor = iota({2, 2}).to(second);
  cuda::record_stream(tensor, cuda::getStreamFromExternal(cudaStreamLegacy, 1));
  EXPECT_EQ(valuesOf(tensor.t().contiguous().cpu()), (Values{0, 2, 1, 3}));
  EXPECT_TRUE(cuda::getCurrentCUDAStream(1).query());
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "context on 0", log());
  EXPECT_EQ(cuda::current_device(), 0);
}

TEST_F(FakeCuda, AskingWhetherThereIsAGpuUsesNone) {
  cuda::set_device(1);
  log();
  EXPECT_TRUE(at::hasCUDA());
  EXPECT_EQ(log(), "");
}

TEST_F(FakeCuda, AGuardReturnsToAGpuThatIsInUse) {
  static_cast<void>(empty({1}, first));
  useTheSecondGpu();
  EXPECT_EQ(deviceOfCuda(), 0);
}

TEST_F(FakeCuda, TheRestoredGpuServesTheNextAllocation) {
  useTheSecondGpu();
  EXPECT_EQ(empty({1}, kCUDA).device(), first);
  EXPECT_EQ(log(), "context on 0\nallocate on 0:0\nfree on 0:0\n");
}

TEST_F(FakeCuda, TheRestoredGpuServesALaunchWithoutAGuard) {
  useTheSecondGpu();
  EXPECT_EQ(cuda::getCurrentCUDAStream().device(), first);
  EXPECT_EQ(deviceOfCuda(), 0);
}

TEST_F(FakeCuda, TheRestoredGpuIsTheOneSynchronized) {
  useTheSecondGpu();
  cuda::device_synchronize();
  EXPECT_EQ(log(), "context on 0\nsynchronize 0\n");
}

TEST_F(FakeCuda, ALaterChoiceOfGpuStands) {
  useTheSecondGpu();
  cuda::set_device(1);
  EXPECT_EQ(cuda::current_device(), 1);
}

TEST_F(FakeCuda, ARecordedStreamComesBeforeTheFree) {
  Tensor tensor = empty({1}, first);
  log();
  cuda::record_stream(tensor, cuda::getStreamFromExternal(cudaStreamPerThread, 0));
  tensor.reset();
  // The legacy stream, 1, stands in for the stream of a thread.
  EXPECT_EQ(log(), "0:0 waits for 0:1\nfree on 0:0\n");
}

} // namespace
} // namespace tensorlift::test
