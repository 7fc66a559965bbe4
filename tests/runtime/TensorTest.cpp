// Handles, factories, storage, accessors and printing.
#include "Helpers.h"

#include <thread>

namespace tensorlift::test {
namespace {

TEST(Tensor, DescribesItself) {
  const Tensor tensor = zeros({2, 3}, kHalf);
  EXPECT_EQ(tensor.dim(), 2);
  EXPECT_EQ(tensor.numel(), 6);
  EXPECT_EQ(tensor.size(-1), 3);
  EXPECT_EQ(tensor.strides(), IntArrayRef({3, 1}));
  EXPECT_EQ(tensor.options().dtype(), kHalf);
  EXPECT_EQ(tensor.device(), kCPU);
  EXPECT_EQ(tensor.storage().nbytes(), 12U);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(tensor.data_ptr()) % 64, 0U);
  EXPECT_REFUSED(IndexError, "dimension 2 is out of range for a tensor of 2", tensor.size(2));
  EXPECT_REFUSED(TypeError, "expected scalar type Float but found Half", tensor.data_ptr<float>());
}

TEST(Tensor, UndefinedThrows) {
  const Tensor undefined;
  EXPECT_FALSE(undefined.defined());
  EXPECT_REFUSED(Error, "undefined", undefined.sizes());
  EXPECT_REFUSED(Error, "undefined", undefined.data_ptr<float>());
  EXPECT_REFUSED(Error, "undefined", undefined.contiguous());
  EXPECT_REFUSED(Error, "undefined", undefined.view({1}));
  EXPECT_REFUSED(Error, "undefined", zeros_like(undefined));
  EXPECT_REFUSED(Error, "undefined", zeros({0}).copy_(undefined));
  EXPECT_REFUSED(Error, "undefined", toDLPack(undefined));
  EXPECT_REFUSED(Error, "undefined", Storage().nbytes());
}

TEST(Tensor, AssigningToATemporaryWritesElements) {
  const Tensor matrix = zeros({2, 2});
  matrix[0] = iota({2});
  matrix[1][1] = 7;
  Tensor handle = matrix[0];
  handle = ones({2});
  EXPECT_EQ(valuesOf(matrix), (Values{0, 1, 0, 7}));
}

TEST(Tensor, HasAnyRank) {
  const std::vector<int64_t> sizes{2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1, 1, 1, 2};
  const Tensor tensor = iota(sizes);
  EXPECT_EQ(tensor.sizes(), sizes);
  EXPECT_EQ(valuesOf(tensor.transpose(0, -1).contiguous()), valuesOf(tensor.transpose(0, -1)));
  EXPECT_EQ(tensor.resize_({3}).sizes(), IntArrayRef({3}));
  EXPECT_EQ(tensor.resize_(sizes).sizes(), sizes);
}

TEST(Tensor, ThreadsShareHandlesAndFreeOnce) {
  std::atomic<int> frees = 0;
  std::vector<std::thread> threads;
  {
    const Tensor shared = from_blob(new float[4](), {4}, [&](void *data) {
      EXPECT_EQ(std::accumulate(static_cast<float *>(data), static_cast<float *>(data) + 4, 0.0),
                8000);
      delete[] static_cast<float *>(data);
      ++frees;
    });
    threads.reserve(4);
    for (int id = 0; id < 4; ++id)
      threads.emplace_back([shared, id] {
        for (int i = 0; i < 2000; ++i)
          *fromDLPack(toDLPack(Tensor(shared)[id])).data_ptr<float>() += 1;
      });
  }
  for (std::thread &thread : threads)
    thread.join();
  EXPECT_EQ(frees, 1);
}

TEST(Tensor, OutlivesTheCachesOfItsThread) {
  bool freed = false;
  std::thread([&] {
    // Constructed before the thread's block caches open, and so destroyed after they close.
    thread_local std::vector<Tensor> late;
    late.push_back(from_blob(&freed, {1}, [&](void *) { freed = true; }, kBool));
    std::vector<Tensor> moreThanACacheHolds(100);
    for (Tensor &tensor : moreThanACacheHolds)
      tensor = empty({1});
  }).join();
  EXPECT_TRUE(freed);
}

TEST(Factories, FillEveryType) {
  for (const ScalarType type : allScalarTypes()) {
    EXPECT_EQ(valuesOf(zeros({2}, type)), (Values{0, 0})) << type;
    EXPECT_EQ(valuesOf(ones({}, type)), Values{1}) << type;
    EXPECT_EQ(ones_like(empty({2}, type)).scalar_type(), type);
  }
}

TEST(Factories, FullTakesItsTypeFromTheValue) {
  EXPECT_EQ(full({1}, true).scalar_type(), kBool);
  EXPECT_EQ(full({1}, 2).scalar_type(), kLong);
  EXPECT_EQ(full({1}, 2.5, kCPU).scalar_type(), kFloat);
  EXPECT_EQ(full({1}, complex<double>(1, 1)).scalar_type(), kComplexFloat);
  EXPECT_EQ(full_like(empty({1}, kInt), 2.5).item<double>(), 2);
  EXPECT_EQ(empty({1}, kInt).new_ones({2}, kCPU).scalar_type(), kInt);
}

TEST(Factories, RefuseImpossibleSizes) {
  constexpr int64_t huge = int64_t{1} << 62;
  EXPECT_REFUSED(ValueError, "negative size -3 in [2, -3]", empty({2, -3}));
  EXPECT_REFUSED(ValueError, "elements overflows for sizes [4611686018427387904, 4]",
                 empty({huge, 4}));
  EXPECT_REFUSED(ValueError, "bytes overflows", empty({huge}));
  EXPECT_REFUSED(ValueError, "strides overflow", empty({0, huge, huge}));
  EXPECT_REFUSED(ValueError, "bytes overflows", empty_strided({3}, {huge}));
  EXPECT_REFUSED(ValueError, "differ in length", empty_strided({3}, {1, 1}));
  EXPECT_REFUSED(ValueError, "needs 4 dimensions", empty({2}, MemoryFormat::ChannelsLast));
  EXPECT_REFUSED(OutOfMemoryError, "9223372036854775807 bytes", empty({INT64_MAX}, kByte));
}

TEST(FromBlob, SharesMemoryAndFreesItWithTheLastView) {
  float data[] = {0, 1, 2, 3};
  std::vector<void *> freed;
  Tensor view = from_blob(data + 3, {4}, {-1}, [&](void *p) { freed.push_back(p); }).slice(0, 1);
  EXPECT_EQ(valuesOf(view), (Values{2, 1, 0}));
  view.fill_(9);
  EXPECT_EQ(data[0], 9);
  EXPECT_TRUE(freed.empty());
  view.reset();
  EXPECT_EQ(freed, std::vector<void *>{data + 3});
  EXPECT_EQ(valuesOf(from_blob(data + 3, {2}, {0})), (Values{3, 3}));
}

TEST(FromBlob, IgnoresTheMemoryFormat) {
  float data[] = {0, 1, 2, 3};
  const auto options = TensorOptions().memory_format(MemoryFormat::ChannelsLast);
  EXPECT_EQ(valuesOf(from_blob(data, {1, 2, 1, 2}, options)), (Values{0, 1, 2, 3}));
}

TEST(FromBlob, FreesWhatItRefuses) {
  float data = 0;
  int frees = 0;
  const auto count = [&](void *) { ++frees; };
  EXPECT_REFUSED(ValueError, "negative size", from_blob(&data, {-1}, count));
  EXPECT_REFUSED(ValueError, "null for sizes [2]", from_blob(nullptr, {2}, count));
  EXPECT_REFUSED(ValueError, "address space", from_blob(&data, {2}, {-(1L << 60)}, count));
  EXPECT_EQ(frees, 3);
}

TEST(Allocator, IsPluggable) {
  struct Recording : Allocator {
    std::vector<size_t> requests;
    DataPtr allocate(size_t nbytes) override {
      requests.push_back(nbytes);
      return GetDefaultCPUAllocator()->allocate(nbytes);
    }
  } recording;
  SetAllocator(kCPU, &recording);
  const Tensor tensor = empty({3});
  SetAllocator(kCPU, nullptr);
  empty({100});
  tensor.resize_({5});
  EXPECT_EQ(recording.requests, (std::vector<size_t>{12, 20}));
}

TEST(Resize, KeepsBytesAndOtherViews) {
  const Tensor tensor = iota({4}), tail = tensor.slice(0, 2);
  tensor.resize_({100, 100});
  EXPECT_EQ(valuesOf(tensor[0].slice(0, 0, 4)), (Values{0, 1, 2, 3}));
  EXPECT_EQ(tail.data_ptr<float>(), tensor.data_ptr<float>() + 2);
  tensor.resize_(tensor.sizes().slice(1));
  EXPECT_EQ(tensor.sizes(), IntArrayRef({100}));
  EXPECT_EQ(tensor.storage().nbytes(), 40000U);
}

TEST(Resize, ChangesNothingWhenRefused) {
  float data[4] = {};
  const Tensor tensor = from_blob(data, {2, 2});
  EXPECT_REFUSED(Error, "from 16 to 20 bytes", tensor.resize_({5}));
  EXPECT_REFUSED(ValueError, "negative size", tensor.resize_({-1}));
  EXPECT_EQ(tensor.sizes(), IntArrayRef({2, 2}));
}

TEST(Set, ViewsAStorageWithinBounds) {
  const Storage storage = iota({6}).storage();
  EXPECT_EQ(valuesOf(empty({0}).set_(storage, 2, {2, 2})), (Values{2, 3, 4, 5}));
  EXPECT_REFUSED(IndexError, "storage of 24 bytes", empty({0}).set_(storage, 3, {2, 2}));
  EXPECT_REFUSED(IndexError, "[-4, 8)", empty({0}).set_(storage, 1, {3}, {-1}));
}

TEST(Accessor, FollowsStrides) {
  const Tensor tensor = iota({2, 3, 4}).permute({2, 0, 1});
  const auto host = tensor.accessor<float, 3>();
  const auto packed = tensor.packed_accessor32<const float, 3, RestrictPtrTraits>();
  EXPECT_EQ(host[3][1][2], 23);
  host[1][0][2] = -1;
  EXPECT_EQ(packed[1][0][2], -1);
  EXPECT_EQ(packed.transpose(0, 2)[2][0][1], -1);
  EXPECT_EQ(packed[0].size(1), 3);
  EXPECT_EQ(host.strides(), tensor.strides());
  EXPECT_EQ((tensor.generic_packed_accessor<float, 3, DefaultPtrTraits, size_t>()[3][1][2]), 23);
  EXPECT_REFUSED(Error, "expects 2 dimensions but the tensor has 3", tensor.accessor<float, 2>());
  EXPECT_REFUSED(TypeError, "Int but found Float", tensor.packed_accessor64<int, 3>());
  EXPECT_REFUSED(IndexError, "0 and 3", packed.transpose(0, 3));
}

template <class T>
concept HasAccessor = requires { std::declval<T>().template accessor<float, 1>(); };
static_assert(HasAccessor<Tensor &> && HasAccessor<const Tensor &> && !HasAccessor<Tensor>);

TEST(Accessor, NarrowIndexRefusesAFarOffset) {
  float data = 0;
  const auto accessor32 = [&](IntArrayRef sizes, IntArrayRef strides) {
    const Tensor tensor = from_blob(&data, sizes, strides);
    return tensor.packed_accessor32<float, 2>().size(0);
  };
  EXPECT_EQ(accessor32({2, 2}, {INT32_MAX - 1, 1}), 2);
  EXPECT_EQ(accessor32({1, 1}, {int64_t{1} << 40, 1}), 1);
  EXPECT_REFUSED(Error, "offsets [0, 2147483648]", accessor32({2, 2}, {INT32_MAX, 1}));
  EXPECT_REFUSED(Error, "4294967296 elements", accessor32({65536, 65536}, {0, 0}));
  EXPECT_REFUSED(Error, "sizes [4294967296, 0]", accessor32({int64_t{1} << 32, 0}, {1, 1}));
}

TEST(Print, LinesUpColumns) {
  EXPECT_EQ(str(iota({2, 2, 3}, kByte).slice(2, 0, 3, 2)), "[[[ 0,  2],\n"
                                                           "  [ 3,  5]],\n"
                                                           "\n"
                                                           " [[ 6,  8],\n"
                                                           "  [ 9, 11]]]\n"
                                                           "[ CPUByteType{2,2,2} ]");
  EXPECT_EQ(str(full({}, 0.5, kHalf)), "0.5\n[ CPUHalfType{} ]");
  EXPECT_EQ(str(ones({1}, kBool)), "[true]\n[ CPUBoolType{1} ]");
  EXPECT_EQ(str(empty({0, 3})), "[ CPUFloatType{0,3} ]");
  EXPECT_EQ(str(Tensor()), "[ Tensor (undefined) ]");
}

TEST(Print, AbridgesALargeTensor) {
  EXPECT_EQ(str(iota({2000})), "[   0,    1,    2, ..., 1997, 1998, 1999]\n[ CPUFloatType{2000} ]");
}

} // namespace
} // namespace tensorlift::test
