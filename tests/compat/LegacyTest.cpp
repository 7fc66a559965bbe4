// The old names that need no GPU. This file is built over PyTorch and over the runtime.

#include <ATen/ATen.h>
#include <ATen/DLConvertor.h>

#include <ATen/Backend.h>
#include <ATen/Error.h>
#include <ATen/Half.h>
#include <ATen/ScalarType.h>
#include <ATen/Type.h>
#include <ATen/core/ArrayRef.h>
#include <ATen/core/Backend.h>
#include <ATen/core/Error.h>
#include <ATen/core/Half.h>
#include <ATen/core/ScalarType.h>
#include <ATen/core/TensorOptions.h>
#include <ATen/core/optional.h>
#include <ATen/optional.h>
#include <TH/TH.h>
#include <c10/Half.h>

#include <gmock/gmock.h>

#include <array>
#include <cmath>

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Checks, ThrowWhatTheyThrew) {
  AT_CHECK(true, "no semicolon was needed")
  EXPECT_THAT([] { AT_CHECK(false, "got ", 3); }, ThrowsMessage<c10::Error>(HasSubstr("got 3")));
  EXPECT_THAT([] { AT_INDEX_ERROR("at ", 4); }, ThrowsMessage<c10::IndexError>(HasSubstr("at 4")));
  EXPECT_THAT([] { AT_ASSERTM(false, "a", 1); }, ThrowsMessage<c10::Error>(HasSubstr("a1")));
  EXPECT_THAT([] { AT_ERROR("b", 2); }, ThrowsMessage<c10::Error>(HasSubstr("b2")));
}

TEST(Checks, AWarningIsPrinted) {
  testing::internal::CaptureStderr();
  AT_WARN("only ", 2, " left");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("only 2 left"));
}

TEST(Checks, AnElseMayFollow) {
  int branch = 0;
  if (branch == 1)
    AT_WARN("unseen");
  else if (branch == 2)
    AT_INDEX_ERROR("unseen");
  else
    branch = 3;
  EXPECT_EQ(branch, 3);
}

TEST(ChecksDeathTest, AFailedComparisonEndsTheProcess) {
  int evaluations = 0;
  CHECK_EQ(++evaluations, 1) << "unseen";
  CHECK_NE(1, 2);
  CHECK_LE(2, 2);
  CHECK_LT(1, 2);
  CHECK_GE(2, 2);
  CHECK_GT(3, 2);
  EXPECT_EQ(evaluations, 1);
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(CHECK_LT(evaluations, 1) << "why", "evaluations < 1 \\(1 vs. 1\\) why");
  EXPECT_DEBUG_DEATH(DCHECK_EQ(evaluations, 2), "evaluations == 2");
}

TEST(Checks, ThErrorsTakePrintfFormats) {
  const auto says = [](const std::string &text) {
    return ThrowsMessage<std::runtime_error>(HasSubstr(text));
  };
  EXPECT_THAT([] { THError("%d of %s, 100%%", 3, "four"); }, says("3 of four, 100% at "));
  EXPECT_THAT([] { THArgCheck(false, 2, "is %.1f", 0.5); }, says("invalid argument 2: is 0.5"));
  EXPECT_THAT([] { THAssert(5 % 2 == 0); }, says("`5 % 2 == 0' failed"));
  EXPECT_THAT([] { THAssertMsg(5 % 2 == 0, "n=%d", 5); }, says("`5 % 2 == 0' failed. n=5"));
  const std::string lengthy(5000, 'x');
  EXPECT_THAT([&] { THError("%s!", lengthy.c_str()); }, says(lengthy + "!"));
  EXPECT_NO_THROW(THArgCheck(true, 1, "fine"));
}

TEST(Dispatch, TakesAType) {
  const auto width = [](const at::Tensor &x) {
    return AT_DISPATCH_FLOATING_TYPES(x.type(), "width", [&] { return sizeof(scalar_t); });
  };
  EXPECT_EQ(width(at::zeros({1}, at::kFloat)), 4U);
  EXPECT_EQ(width(at::zeros({1}, at::kDouble)), 8U);
  EXPECT_THAT([&] { width(at::zeros({1}, at::kInt)); },
              ThrowsMessage<c10::Error>(HasSubstr("not implemented for 'Int'")));
}

TEST(Dispatch, TheRemovedMacrosCoverTheirTypes) {
  const auto width = [](at::ScalarType type) {
    size_t bytes = 0; // PyTorch 1.13 still has this macro, as a statement.
    AT_DISPATCH_ALL_TYPES_AND_HALF(type, "width", [&] { bytes = sizeof(scalar_t); });
    return bytes;
  };
  EXPECT_EQ(width(at::kHalf), 2U);
  EXPECT_EQ(width(at::kLong), 8U);
  EXPECT_THROW(width(at::kComplexFloat), c10::Error);
  EXPECT_EQ(AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX(at::kComplexDouble, "width",
                                                       [&] { return sizeof(scalar_t); }),
            16U);
}

TEST(Dispatch, ACaseMayStartWithAName) {
  constexpr at::ScalarType kOwn = at::kHalf, kOther = at::kLong;
  [[maybe_unused]] constexpr const char *kName = "width";
  const auto width = [](at::ScalarType type) -> size_t {
    switch (type) {
      AT_PRIVATE_CASE_TYPE(at::kShort, int16_t, [] { return sizeof(scalar_t); })
      AT_PRIVATE_CASE_TYPE((kOwn), at::Half, [] { return sizeof(scalar_t); })
      AT_PRIVATE_CASE_TYPE(at::ScalarType::Int, int, [] { return sizeof(std::array<scalar_t, 3>); })
      AT_PRIVATE_CASE_TYPE("width", at::kByte, uint8_t, [] { return sizeof(scalar_t); })
      AT_PRIVATE_CASE_TYPE(kName, kOther, int64_t, [] { return sizeof(std::array<scalar_t, 3>); })
    default:
      return 0;
    }
  };
  EXPECT_EQ(width(at::kShort), 2U);
  EXPECT_EQ(width(at::kHalf), 2U);
  EXPECT_EQ(width(at::kInt), 12U);
  EXPECT_EQ(width(at::kByte), 1U);
  EXPECT_EQ(width(at::kLong), 24U);
}

TEST(Type, DescribesATensor) {
  const at::Tensor x = at::ones({2, 3}, at::kDouble);
  EXPECT_FALSE(x.type().is_cuda());
  EXPECT_FALSE(x.type().is_sparse());
  EXPECT_EQ(x.type().backend(), at::Backend::CPU);
  EXPECT_EQ(x.type().toString(), "CPUDoubleType");
  EXPECT_TRUE(x.type() == at::CPU(at::kDouble));
  EXPECT_TRUE(x.type() != at::CUDA(at::kDouble));
  EXPECT_EQ(&x.type(), &at::CPU(at::kDouble));
  EXPECT_EQ(at::zeros({1}, x.type().toScalarType(at::kInt)).scalar_type(), at::kInt);
  EXPECT_EQ(x.to(at::CPU(at::kFloat)).scalar_type(), at::kFloat);
  const at::Type &type = x.type();
  EXPECT_EQ(type.scalarType(), at::kDouble);
  EXPECT_THROW(at::Tensor().type().is_cuda(), c10::Error);
}

TEST(Type, AgreesWithWhatReplacesIt) {
  std::vector<at::Tensor> tensors = {at::Tensor(), at::ones({1}), at::ones({2}),
                                     at::ones({1}, at::kInt)};
#ifndef TENSORLIFT_ATEN
  tensors.push_back(at::ones({1}).to_sparse());
  tensors.push_back(at::empty({1}, at::kMeta));
  tensors.push_back(at::quantize_per_tensor(at::ones({1}), 1, 0, at::kQInt8));
#endif
  for (const at::Tensor &x : tensors) {
    EXPECT_EQ(x.type().scalarType(), x.scalar_type());
    EXPECT_EQ(x.type().typeMeta(), x.dtype());
    EXPECT_EQ(x.type().layout(), x.layout());
    EXPECT_EQ(x.type().is_sparse(), x.is_sparse());
    EXPECT_EQ(x.type().toString(), x.toString());
    EXPECT_EQ(x.type().backend(), x.defined() ? x.options().backend() : at::Backend::Undefined);
    EXPECT_FALSE(x.is_cuda());
    for (const at::Tensor &y : tensors)
      EXPECT_EQ(x.type() == y.type(), x.toString() == y.toString());
  }
}

TEST(Tensor, KeepsItsOldAccessors) {
  static_assert(std::is_same_v<at::IntList, at::IntArrayRef>);
  const at::Tensor x = at::zeros({2, 3});
  x.data<float>()[4] = 7;
  const at::PackedTensorAccessor<float, 2, at::DefaultPtrTraits, size_t> elements =
      x.packed_accessor<float, 2, at::DefaultPtrTraits, size_t>();
  EXPECT_EQ(elements[1][1], 7);
  EXPECT_THROW(x.data<int>(), c10::Error);
}

TEST(Factories, TakeTheTypeFirst) {
  const at::Tensor x = at::ones(at::CPU(at::kLong), {2, 3});
  EXPECT_THAT(x.sizes(), ElementsAre(2, 3));
  EXPECT_EQ(x.data_ptr<int64_t>()[5], 1);
  EXPECT_EQ(at::zeros(x.type(), x.sizes()).data_ptr<int64_t>()[5], 0);
  EXPECT_EQ(at::full(at::CPU(at::kFloat), {1}, 7).data_ptr<float>()[0], 7);
  EXPECT_EQ(at::empty(at::CPU(at::kByte), {4}).nbytes(), 4U);
#ifndef TENSORLIFT_ATEN
  EXPECT_LT(at::rand(at::CPU(at::kDouble), {1}).data_ptr<double>()[0], 1);
  EXPECT_EQ(at::randn(at::CPU(at::kDouble), {2}).nbytes(), 16U);
#endif
}

TEST(Blas, GemmIsColumnMajor) {
  const float a[] = {1, 4, -1, 2, 5, -1, 3, 6, -1}; // 2 x 3, in columns of 3
  const float b[] = {1, 0, 1, 0, 1, 1};             // 3 x 2
  float c[] = {NAN, NAN, NAN, NAN};
  THFloatBlas_gemm('n', 'n', 2, 2, 3, 1, a, 3, b, 3, 0, c, 2);
  EXPECT_THAT(c, ElementsAre(4, 10, 5, 11));
  THFloatBlas_gemm('t', 't', 2, 2, 3, 2, b, 3, a, 3, 1, c, 2);
  EXPECT_THAT(c, ElementsAre(12, 20, 25, 33));
}

TEST(Blas, ASingleColumnMayHaveAnyLeadingDimension) {
  const double a[] = {1, 2}, b[] = {3};
  double c[] = {0, 0};
  THDoubleBlas_gemm('n', 'n', 2, 1, 1, 1, a, 1, b, 1, 0, c, 1);
  EXPECT_THAT(c, ElementsAre(3, 6));
}

TEST(Blas, LeavesUnreadWhatBlasDoes) {
  const float unread = NAN;
  float c = 2;
  THFloatBlas_gemm('n', 'n', 1, 1, 1, 0, &unread, 1, &unread, 1, 3, &c, 1);
  EXPECT_EQ(c, 6);
  THFloatBlas_gemv('n', 1, 0, 1, &unread, 1, &unread, 1, 3, &c, 1);
  EXPECT_EQ(c, 6);
}

TEST(Blas, GemvFollowsIncrements) {
  const float a[] = {1, 4, 2, 5, 3, 6}, x[] = {1, -9, 2};
  float y[] = {1, 7, 1, 7, 1};
  THFloatBlas_gemv('t', 2, 3, 1, a, 2, x, 2, 10, y, 2);
  EXPECT_THAT(y, ElementsAre(19, 7, 22, 7, 25));
  const double row[] = {1, 2}, column[] = {3, 4};
  double sum = 0;
  THDoubleBlas_gemv('n', 1, 2, 1, row, 1, column, 1, 0, &sum, 1);
  EXPECT_EQ(sum, 11);
}

TEST(DLPack, KeepsItsOldNames) {
  static_assert(std::is_same_v<DLContext, DLDevice>);
  static_assert(kDLGPU == 2 && kDLCPUPinned == 3);
  EXPECT_EQ(at::getATenDevice(DLContext{kDLGPU, 1}), at::Device(at::kCUDA, 1));
  EXPECT_EQ(at::getATenDevice(kDLGPU, 2), at::Device(at::kCUDA, 2));
  EXPECT_EQ(at::getATenDevice(kDLCPU, 0, nullptr), at::Device(at::kCPU));
  EXPECT_THROW(at::getATenDevice(kDLVPI, 0), c10::Error);
}

} // namespace
