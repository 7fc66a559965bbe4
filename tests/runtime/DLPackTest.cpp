#include "Helpers.h"

namespace tensorlift::test {
namespace {

/// Another framework's 2x3 tensor, which counts the calls to its deleter.
class Import : public testing::Test {
protected:
  Tensor import() { return fromDLPackVersioned(&managed); }

  void expectRefused(const char *message) {
    deletions = 0;
    EXPECT_REFUSED(Error, message, import());
    EXPECT_EQ(deletions, 1) << message;
    source = pristine;
  }

  float data[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  int64_t shape[2] = {2, 3};
  int64_t strides[2] = {3, 1};
  int deletions = 0;
  const DLTensor pristine{data, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, strides, 0};
  DLManagedTensorVersioned managed{{1, 0},
                                   &deletions,
                                   [](auto *self) { ++*static_cast<int *>(self->manager_ctx); },
                                   0,
                                   pristine};
  DLTensor &source = managed.dl_tensor;
};

TEST_F(Import, ReleasesWithTheLastView) {
  Tensor row = import()[1];
  EXPECT_EQ(row.data_ptr(), data + 3);
  EXPECT_EQ(deletions, 0);
  row.reset();
  EXPECT_EQ(deletions, 1);
}

TEST_F(Import, HonoursByteOffsetAndNullStrides) {
  source.byte_offset = 8;
  source.strides = nullptr;
  EXPECT_EQ(valuesOf(import()), (Values{2, 3, 4, 5, 6, 7}));
  source.data = reinterpret_cast<char *>(data) + 1;
  source.byte_offset = 3;
  EXPECT_EQ(import().data_ptr<float>(), data + 1);
}

TEST_F(Import, HonoursZeroAndNegativeStrides) {
  source.data = data + 5;
  strides[0] = 0;
  strides[1] = -2;
  const Tensor tensor = import();
  EXPECT_EQ(valuesOf(tensor), (Values{5, 3, 1, 5, 3, 1}));
  EXPECT_EQ(tensor.storage().data(), data + 1);
  EXPECT_EQ(tensor.storage().nbytes(), 20U);
  EXPECT_EQ(tensor.slice(1, 3).numel(), 0);
  EXPECT_EQ(valuesOf(fromDLPack(toDLPack(tensor))), valuesOf(tensor));
}

TEST_F(Import, AcceptsEmptyAndRankZero) {
  source = {data + 4, {kDLCPU, 0}, 0, source.dtype, nullptr, nullptr, 0};
  EXPECT_EQ(import().item<float>(), 4);
  source = pristine;
  source.data = nullptr;
  shape[0] = 0;
  EXPECT_EQ(import().sizes(), IntArrayRef({0, 3}));
  EXPECT_EQ(deletions, 2);
}

TEST_F(Import, AnEmptyViewNeverStartsBeforeItsStorage) {
  shape[1] = 0;
  strides[0] = -2;
  for (const Tensor &view : {import()[1], import().slice(0, 1)}) {
    EXPECT_EQ(view.storage_offset(), 0);
    EXPECT_REFUSED(Error, "from 0 to 8 bytes", view.resize_({2}));
  }
}

TEST_F(Import, AcceptsANewerMinorVersionAndNoDeleter) {
  managed.version.minor = 99;
  managed.deleter = nullptr;
  EXPECT_EQ(import().numel(), 6);
}

TEST_F(Import, ReleasesWhatItRefuses) {
  source.dtype.lanes = 4;
  expectRefused("code 2, bits 32, lanes 4");
  source.dtype = {kDLFloat8_e5m2, 8, 1};
  expectRefused("code 12, bits 8");
  source.device = {kDLVulkan, 0};
  expectRefused("device type 7");
  source.device = {kDLMetal, 0};
  expectRefused("handle");
  source.device = {kDLCUDA, 256};
  expectRefused("index 256");
  source.ndim = -1;
  expectRefused("-1 dimensions");
  source.shape = nullptr;
  expectRefused("null shape");
  source.data = nullptr;
  expectRefused("pointer is null");
  source.byte_offset = UINT64_MAX;
  expectRefused("18446744073709551615");
  strides[0] = INT64_MIN;
  expectRefused("overflows");
  shape[0] = -2;
  expectRefused("negative size -2");
  managed.version = {2, 1};
  expectRefused("version 2.1");
}

TEST_F(Import, RefusesAnElementAtAddressZero) {
  strides[0] = -static_cast<int64_t>(reinterpret_cast<uintptr_t>(data) / sizeof(float));
  expectRefused("leave the address space");
  ++strides[0];
  EXPECT_NE(import().storage().data(), nullptr);
}

TEST_F(Import, ACustomDeleterRunsInstead) {
  std::vector<void *> freed;
  const auto record = [&](void *pointer) { freed.push_back(pointer); };
  fromDLPackVersioned(&managed, record);
  managed.version.major = 2;
  EXPECT_REFUSED(BufferError, "version", fromDLPackVersioned(&managed, record));
  EXPECT_EQ(freed, (std::vector<void *>{data, nullptr}));
  EXPECT_EQ(deletions, 0);
}

TEST_F(Import, TheUnversionedStructIsReleasedToo) {
  DLManagedTensor legacy{pristine, &deletions,
                         [](auto *self) { ++*static_cast<int *>(self->manager_ctx); }};
  EXPECT_EQ(fromDLPack(&legacy).data_ptr(), data);
  legacy.dl_tensor.dtype.bits = 24;
  EXPECT_REFUSED(BufferError, "bits 24", fromDLPack(&legacy));
  EXPECT_EQ(deletions, 2);
  EXPECT_REFUSED(ValueError, "null", fromDLPack(nullptr));
}

TEST_F(Import, ReadOnlyMemoryRefusesEveryWrite) {
  managed.flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  const Tensor view = import()[1];
  DLTensor borrowed;
  EXPECT_REFUSED(Error, "read-only", view.zero_());
  EXPECT_REFUSED(Error, "read-only", view.copy_(ones({3})));
  EXPECT_REFUSED(Error, "read-only", view.data_ptr());
  EXPECT_REFUSED(Error, "read-only", view.data_ptr<float>());
  EXPECT_REFUSED(Error, "read-only", view.accessor<float, 1>());
  EXPECT_REFUSED(Error, "read-only", view.storage().mutable_data());
  EXPECT_REFUSED(BufferError, "read-only", toDLPack(view));
  EXPECT_REFUSED(BufferError, "read-only", toDLPackNonOwning(view, &borrowed));

  EXPECT_EQ((view.accessor<const float, 1>()[2]), 5);
  EXPECT_EQ(valuesOf(view.clone().fill_(1)), (Values{1, 1, 1}));
  EXPECT_TRUE(fromDLPackVersioned(toDLPackVersioned(view)).storage().is_read_only());
}

TEST(Export, RoundTripsEveryType) {
  for (const ScalarType type : allScalarTypes()) {
    const Tensor tensor = iota({3, 4}, type).t().slice(0, 1);
    const Tensor back = fromDLPackVersioned(toDLPackVersioned(tensor));
    EXPECT_EQ(back.scalar_type(), type);
    EXPECT_EQ(back.data_ptr(), tensor.data_ptr());
    EXPECT_EQ(back.strides(), tensor.strides());
    EXPECT_EQ(getDLDataType(type).bits, 8 * elementSize(type));
  }
}

TEST(Export, StaysValidWhateverHappensToTheTensor) {
  Tensor tensor = iota({2, 3});
  DLManagedTensorVersioned *managed = toDLPackVersionedReadOnly(tensor);
  EXPECT_EQ(managed->version.major, 1U);
  EXPECT_EQ(managed->flags, DLPACK_FLAG_BITMASK_READ_ONLY);
  EXPECT_EQ(tensor.storage().use_count(), 2U);
  tensor.resize_({1});
  EXPECT_REFUSED(Error, "exported", tensor.resize_({100}));
  tensor.reset();
  EXPECT_EQ(valuesOf(fromDLPackVersioned(managed)), (Values{0, 1, 2, 3, 4, 5}));
}

TEST(Export, LetsTheStorageGrowOnceReleased) {
  const Tensor tensor = iota({2});
  fromDLPack(toDLPack(tensor));
  EXPECT_EQ(tensor.resize_({100}).numel(), 100);
}

TEST(Export, NonOwningBorrowsTheShape) {
  const Tensor tensor = iota({2, 3});
  DLTensor out;
  toDLPackNonOwning(tensor, &out);
  EXPECT_EQ(out.data, tensor.data_ptr());
  EXPECT_EQ(out.shape, tensor.sizes().data());
  EXPECT_EQ(out.strides, tensor.strides().data());
  EXPECT_EQ(tensor.storage().use_count(), 1U);
}

TEST(DLDevice, ConversionsAreInverses) {
  for (const Device device : {Device(kCPU), Device(kCUDA, 3), Device(kHIP, 1), Device(kXPU, 0),
                              Device(kMPS, 0), Device(kPrivateUse1, 127)}) {
    const DLDevice converted = torchDeviceToDLDevice(device);
    EXPECT_EQ(dlDeviceToTorchDevice(converted.device_type, converted.device_id), device);
  }
  EXPECT_EQ(torchDeviceToDLDevice(kCPU).device_id, 0);
  EXPECT_EQ(dlDeviceToTorchDevice(kDLCUDAHost, 0), kCPU);
  EXPECT_EQ(dlDeviceToTorchDevice(kDLCUDAManaged, 0), Device(kCUDA, 0));
  EXPECT_REFUSED(BufferError, "index for device cuda", torchDeviceToDLDevice(kCUDA));
}

} // namespace
} // namespace tensorlift::test
