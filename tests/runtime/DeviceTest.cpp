// Devices, options, and the core's side of copies to and from a device.
#include "Helpers.h"

namespace tensorlift::test {
namespace {

TEST(Device, ParsesAndPrints) {
  EXPECT_EQ(Device("cuda:12"), Device(kCUDA, 12));
  EXPECT_EQ(Device(std::string("cpu")), kCPU);
  EXPECT_EQ(str(Device(kCUDA, 1)), "cuda:1");
  EXPECT_REFUSED(ValueError, "\"gpu\"", Device("gpu"));
  EXPECT_REFUSED(ValueError, "\"cuda:1x\"", Device("cuda:1x"));
  EXPECT_REFUSED(ValueError, "\"cuda:\"", Device("cuda:"));
  EXPECT_REFUSED(ValueError, "index 256", Device(kCUDA, 256));
  EXPECT_REFUSED(ValueError, "index 1", Device(kCPU, 1));
}

TEST(Backend, ConvertsToAndFromDeviceType) {
  EXPECT_EQ(backendToDeviceType(Backend::CUDA), kCUDA);
  EXPECT_EQ(deviceTypeToBackend(kHIP), Backend::HIP);
  EXPECT_EQ(str(TensorOptions(Backend::CPU).backend()), "CPU");
  EXPECT_REFUSED(ValueError, "undefined backend", backendToDeviceType(Backend::Undefined));
}

TEST(TensorOptions, SetsOneThingAtATime) {
  const TensorOptions options = dtype<double>().device(kCUDA, 1);
  EXPECT_EQ(str(options), "TensorOptions(dtype=double, device=cuda:1)");
  EXPECT_EQ(options.device("cpu").device(), kCPU);
  EXPECT_EQ(options.device(kCPU).dtype(kInt).dtype(), kInt);
  EXPECT_EQ(options.merge_in(kHalf).device(), Device(kCUDA, 1));
  EXPECT_TRUE(options.type_equal(device(kCUDA).dtype(kDouble)));
  EXPECT_FALSE(options.type_equal(kDouble));
  EXPECT_REFUSED(NotImplementedError, "no autograd",
                 static_cast<void>(options.requires_grad(true)));
}

TEST(Device, WithoutItsRuntimeHasViewsButNoCopies) {
  float unreachable[6];
  const Tensor tensor = from_blob(unreachable, {2, 3}, Device(kCUDA, 0));
  EXPECT_EQ(tensor[1].data_ptr(), unreachable + 3);
  EXPECT_EQ(str(tensor), "[ CUDAFloatType{2,3} ]");
  EXPECT_REFUSED(NotImplementedError, "link it with tensorlift::cuda", tensor.cpu());
  EXPECT_REFUSED(NotImplementedError, "link it with tensorlift::cuda", empty({1}, kCUDA));
}

/// Devices whose bytes are stored inverted, so that touching them from the host gives wrong values.
class FakeDevices : public testing::Test, DeviceRuntime, Allocator {
protected:
  FakeDevices() { setDeviceRuntime(kPrivateUse1, this); }
  ~FakeDevices() override { setDeviceRuntime(kPrivateUse1, nullptr); }

  const Device first{kPrivateUse1, 0}, second{kPrivateUse1, 1};
  DeviceIndex current = 0;
  int transfers = 0;

private:
  DeviceIndex currentDevice() override { return current; }
  void setDevice(DeviceIndex index) override { current = index; }
  DeviceIndex deviceOf(const void *) override { return 1; }
  Allocator *allocator() override { return this; }
  Allocator *pinnedAllocator() override { return nullptr; }
  bool isPinned(const void *) override { return false; }
  void waitStream(DeviceIndex, StreamHandle, StreamHandle) override {}
  void copy(const CopyPlan &plan) override {
    run(plan, plan.sizes.size(), plan.dst, plan.src, true);
  }
  void fill(const CopyPlan &plan) override {
    run(plan, plan.sizes.size(), plan.dst, plan.src, false);
  }

  DataPtr allocate(size_t nbytes) override {
    DataPtr memory = GetDefaultCPUAllocator()->allocate(nbytes);
    void *data = memory.get();
    return std::move(memory).rebase(data, {kPrivateUse1, current});
  }

  void transfer(ByteRef dst, ByteRef src, size_t nbytes, bool) override {
    ++transfers;
    move(dst.address, src.address, nbytes,
         dst.storage.device().is_cpu() != src.storage.device().is_cpu());
  }

  static void move(char *dst, const char *src, size_t nbytes, bool invert) {
    for (size_t i = 0; i < nbytes; ++i)
      dst[i] = static_cast<char>(invert ? ~src[i] : src[i]);
  }

  static void run(const CopyPlan &plan, size_t loops, char *dst, const char *src, bool onDevice) {
    if (loops-- > 0) {
      for (int64_t i = 0; i < plan.sizes[loops]; ++i)
        run(plan, loops, dst + i * plan.dstStrides[loops], src + i * plan.srcStrides[loops],
            onDevice);
      return;
    }
    char element[UINT8_MAX];
    move(element, src, elementSize(plan.srcType), onDevice);
    Scalar::load(plan.srcType, element).store(plan.dstType, element);
    move(dst, element, elementSize(plan.dstType), true);
  }
};

TEST_F(FakeDevices, FactoriesUseTheNamedOrCurrentDevice) {
  EXPECT_EQ(full({2}, 3, second).device(), second);
  EXPECT_EQ(current, 0);
  const DeviceGuard guard(second);
  EXPECT_EQ(empty({0}, kPrivateUse1).device(), second);
  EXPECT_EQ(valuesOf(full({2}, 3, first)), (Values{3, 3}));
}

TEST_F(FakeDevices, AGuardRestoresTheDeviceFromBeforeIt) {
  {
    DeviceGuard guard(second);
    guard.reset_device({kPrivateUse1, 2});
    EXPECT_EQ(current, 2);
  }
  EXPECT_EQ(current, 0);
}

TEST_F(FakeDevices, ADenseTensorCrossesInOneTransfer) {
  const Tensor host = iota({3, 4}).t();
  const Tensor moved = host.to(first).to(second).cpu();
  EXPECT_EQ(transfers, 3);
  EXPECT_EQ(moved.strides(), host.strides());
  EXPECT_EQ(valuesOf(moved), valuesOf(host));
}

TEST_F(FakeDevices, CopiesStridedAndBroadcastBetweenAnyTwo) {
  for (const Device from : {Device(kCPU), first}) {
    for (const Device to : {Device(kCPU), first, second}) {
      const Tensor dst = zeros({2, 4}, device(to).dtype(kInt));
      dst.slice(1, 0, 4, 2).copy_(iota({6}, kHalf).to(from).slice(0, 1, 6, 3));
      EXPECT_EQ(valuesOf(dst), (Values{1, 0, 4, 0, 1, 0, 4, 0})) << from << " to " << to;
    }
  }
}

TEST_F(FakeDevices, ResizeKeepsTheBytesAndTheDevice) {
  const Tensor tensor = iota({2}).to(second);
  tensor.resize_({50});
  EXPECT_EQ(tensor.device(), second);
  EXPECT_EQ(str(tensor.slice(0, 0, 2)), "[0, 1]\n[ PrivateUseOneFloatType{2} ]");
}

TEST_F(FakeDevices, FromBlobAsksWhereThePointerIs) {
  float data = 0;
  EXPECT_EQ(from_blob(&data, {1}, kPrivateUse1).device(), second);
}

} // namespace
} // namespace tensorlift::test
