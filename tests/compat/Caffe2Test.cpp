// This file is built over PyTorch and over the runtime.

#include <caffe2/core/tensor.h>

#include <gmock/gmock.h>

namespace {

using caffe2::Tensor;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Tensor counting(std::initializer_list<int64_t> sizes) {
  Tensor t(sizes, caffe2::CPU);
  for (int i = 0; i < t.numel(); ++i)
    t.mutable_data<int>()[i] = i;
  return t;
}

TEST(Caffe2, OldAndNewNamesAgree) {
  const Tensor t = counting({2, 3, 4});
  EXPECT_EQ(t.ndim(), 3);
  EXPECT_EQ(t.dim(), 3);
  EXPECT_EQ(t.size(), caffe2::TIndex{24});
  EXPECT_EQ(t.numel(), 24);
  EXPECT_EQ(t.dim(1), 3);
  EXPECT_EQ(t.size(1), 3);
  EXPECT_THAT(t.dims(), ElementsAre(2, 3, 4));
  EXPECT_THAT(t.sizes(), ElementsAre(2, 3, 4));
  EXPECT_EQ(&t.meta(), &t.dtype());
  EXPECT_EQ(t.nbytes(), 96U);
}

TEST(Caffe2, DimsCopiesOrFollows) {
  const Tensor t = counting({2, 3});
  auto copy = t.dims();
  const auto &reference = t.dims();
  copy.push_back(5);
  EXPECT_THAT(t.sizes(), ElementsAre(2, 3));
  t.Resize(copy);
  EXPECT_THAT(reference, ElementsAre(2, 3, 5));
}

TEST(Caffe2, MultipliesSizes) {
  const Tensor t({2, 3, 5, 7}, caffe2::CPU);
  EXPECT_EQ(t.size_from_dim(2), 35);
  EXPECT_EQ(t.size_from_dim(4), 1);
  EXPECT_EQ(t.size_to_dim(2), 6);
  EXPECT_EQ(t.size_between_dim(0, 3), 15);
  EXPECT_EQ(t.size_between_dim(3, 0), 15);
  EXPECT_EQ(t.canonical_axis_index(-1), 3);
  EXPECT_EQ(t.dim32(3), 7);
  EXPECT_THROW(t.size_to_dim(5), c10::Error);
  EXPECT_THROW(t.size(4), c10::Error);
  t.Resize(int64_t{1} << 40);
  EXPECT_THROW(t.dim32(0), c10::Error);
  EXPECT_THROW(t.Resize(int64_t{1} << 40, int64_t{1} << 40), c10::Error);
  EXPECT_THROW(t.Resize(-1), c10::Error);
}

TEST(Caffe2, AllocatesAtTheFirstWrite) {
  const Tensor t(caffe2::CPU);
  t.Resize(2, 3);
  EXPECT_THAT([&] { t.data<float>(); }, ThrowsMessage<c10::Error>(HasSubstr("mutable_data")));
  const float *memory = t.mutable_data<float>();
  EXPECT_EQ(t.data<float>(), memory);
  EXPECT_TRUE(t.IsType<float>());
  EXPECT_THROW(t.data<int>(), c10::Error);
  t.mutable_data<double>();
  EXPECT_TRUE(t.IsType<double>());
  EXPECT_THROW(Tensor().numel(), c10::Error);
}

TEST(Caffe2, ResizeKeepsMemoryThatIsLargeEnough) {
  const Tensor t = counting({2, 3});
  t.Resize(std::vector<int>{4});
  EXPECT_EQ(t.data<int>()[3], 3);
  t.Resize({3, 2});
  EXPECT_EQ(t.data<int>()[5], 5);
  t.Resize(t.sizes().slice(1));
  EXPECT_THAT(t.sizes(), ElementsAre(2));
  t.Resize(7);
  EXPECT_THROW(t.data<int>(), c10::Error);
  t.Resize();
  EXPECT_EQ(t.dim(), 0);
  EXPECT_EQ(t.numel(), 1);
}

TEST(Caffe2, ReshapeKeepsTheElements) {
  const Tensor t = counting({2, 3});
  t.Reshape({6});
  EXPECT_EQ(t.data<int>()[5], 5);
  EXPECT_THROW(t.Reshape({5}), c10::Error);
}

TEST(Caffe2, SharesOrCopies) {
  const Tensor source = counting({2, 3}), shared({6}, caffe2::CPU), copy(caffe2::CPU);
  shared.ShareData(source);
  EXPECT_THROW(copy.ShareData(source), c10::Error);
  copy.CopyFrom(source);
  source.mutable_data<int>()[1] = 9;
  EXPECT_EQ(shared.data<int>()[1], 9);
  EXPECT_THAT(shared.sizes(), ElementsAre(6));
  EXPECT_EQ(copy.data<int>()[1], 1);
  EXPECT_THAT(copy.sizes(), ElementsAre(2, 3));
}

TEST(Caffe2, FreesExternalMemoryOnce) {
  float memory[] = {1, 2, 3};
  int calls = 0;
  const Tensor t({3}, caffe2::CPU);
  EXPECT_THROW(t.ShareExternalPointer(memory, 8), c10::Error);
  t.ShareExternalPointer(memory, 0, [&](void *) { ++calls; });
  EXPECT_EQ(t.mutable_data<float>(), memory);
  auto view = static_cast<at::Tensor>(t);
  t.Resize(4);
  EXPECT_EQ(calls, 0);
  view.reset();
  EXPECT_EQ(calls, 1);
}

TEST(Caffe2, ConvertsWithoutCopying) {
  const at::Tensor modern = at::ones({3, 2}, at::kDouble).slice(0, 1);
  const Tensor old(modern);
  EXPECT_EQ(old.mutable_data<double>(), modern.data_ptr<double>());
  const at::Tensor back(old);
  EXPECT_EQ(back.data_ptr(), modern.data_ptr());
  EXPECT_THAT(back.sizes(), ElementsAre(2, 2));
  EXPECT_THROW(Tensor(modern.t()), c10::Error);
  EXPECT_THAT(at::Tensor(Tensor(at::zeros({0, 2}))).sizes(), ElementsAre(0, 2));
}

TEST(Caffe2, Enforces) {
  EXPECT_THAT([] { CAFFE_ENFORCE(1 > 2, "n=", 3); }, ThrowsMessage<c10::Error>(HasSubstr("n=3")));
  EXPECT_THAT([] { CAFFE_ENFORCE_EQ(1, 2); }, ThrowsMessage<c10::Error>(HasSubstr("1 vs 2")));
  EXPECT_THAT([] { CAFFE_THROW("no ", 1); }, ThrowsMessage<c10::Error>(HasSubstr("no 1")));
}

} // namespace
