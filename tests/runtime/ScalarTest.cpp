// Element types, casts, dispatch and checks.
#include "Helpers.h"

#include <bit>
#include <cmath>

namespace tensorlift::test {
namespace {

template <class T>
class Float16Test : public testing::Test {
protected:
  static T fromBits(int bits) { return T(static_cast<uint16_t>(bits), T::from_bits()); }
};
using Float16Types = testing::Types<Half, BFloat16>;
TYPED_TEST_SUITE(Float16Test, Float16Types);

TYPED_TEST(Float16Test, EveryValueSurvivesFloat) {
  for (int bits = 0; bits <= 0xffff; ++bits) {
    const float wide = this->fromBits(bits);
    if (std::isnan(wide))
      ASSERT_TRUE(std::isnan(static_cast<float>(TypeParam(wide))));
    else
      ASSERT_EQ(TypeParam(wide).x, bits);
  }
}

TYPED_TEST(Float16Test, RoundsToNearestAndTiesToEven) {
  for (int bits = 0; bits < std::numeric_limits<TypeParam>::max().x; ++bits) {
    const float low = this->fromBits(bits), high = this->fromBits(bits + 1);
    const float tie = low + (high - low) / 2;
    ASSERT_EQ(TypeParam(std::nextafter(tie, low)).x, bits);
    ASSERT_EQ(TypeParam(tie).x, bits + bits % 2);
    ASSERT_EQ(TypeParam(std::nextafter(tie, high)).x, bits + 1);
  }
  EXPECT_EQ(TypeParam(std::numeric_limits<float>::max()), INFINITY);
  EXPECT_TRUE(std::isnan(static_cast<float>(TypeParam(std::bit_cast<float>(0x7f800001)))));
}

TYPED_TEST(Float16Test, ArithmeticWidensOnlyWithWiderFloats) {
  TypeParam value = 1.5F;
  static_assert(std::is_same_v<decltype(value * value), TypeParam>);
  static_assert(std::is_same_v<decltype(2 * value), TypeParam>);
  static_assert(std::is_same_v<decltype(value * 2.0F), float>);
  static_assert(std::is_same_v<decltype(value * 2.0), double>);
  value += 1;
  value *= value;
  EXPECT_EQ(-value / 2, -3.125F);
  EXPECT_LT(value, 7);
}

TEST(Float16, Limits) {
  using H = std::numeric_limits<Half>;
  using B = std::numeric_limits<BFloat16>;
  EXPECT_EQ(H::max(), 65504.0F);
  EXPECT_EQ(H::lowest(), -65504.0F);
  EXPECT_EQ(H::min(), 0x1p-14F);
  EXPECT_EQ(H::denorm_min(), 0x1p-24F);
  EXPECT_EQ(H::epsilon(), 0x1p-10F);
  EXPECT_EQ(Half(65519.0F), 65504.0F);
  EXPECT_EQ(Half(65520.0F), H::infinity());
  EXPECT_EQ(B::max(), 0x1.fep127F);
  EXPECT_EQ(B::epsilon(), 0x1p-7F);
  static_assert(H::digits10 == 3 && H::max_digits10 == 5 && H::max_exponent10 == 4);
  static_assert(B::digits == 8 && B::min_exponent10 == -37 && B::max_exponent10 == 38);
}

TEST(Complex, Arithmetic) {
  using C = complex<double>;
  EXPECT_EQ(C(1, 2) * C(3, 4), C(-5, 10));
  EXPECT_EQ(C(-5, 10) / C(2, 4), C(1.5, 2));
  EXPECT_EQ(C(-5, 10) / C(4, 2), C(0, 2.5));
  EXPECT_EQ(C(1e300, 1e300) / C(1e300, 1e300), C(1));
  EXPECT_EQ(C(1, 2) + 1.0 - C(0, 1), C(2, 1));
}

TEST(Convert, IsDefinedOutOfRange) {
  EXPECT_EQ(convert<int32_t>(-2.9F), -2);
  EXPECT_EQ(convert<int32_t>(1e20F), INT32_MAX);
  EXPECT_EQ(convert<int64_t>(-1e30), INT64_MIN);
  EXPECT_EQ(convert<int64_t>(NAN), 0);
  EXPECT_EQ(convert<uint64_t>(0x1.8p63), 3ULL << 62);
  EXPECT_EQ(convert<uint64_t>(INFINITY), UINT64_MAX);
  EXPECT_EQ(convert<uint8_t>(-1.0F), 255);
  EXPECT_TRUE(convert<bool>(complex<float>(0, 1)));
}

TEST(Scalar, HoldsEveryIntegerExactly) {
  EXPECT_EQ(Scalar(INT64_MAX).toLong(), INT64_MAX);
  EXPECT_EQ(Scalar(INT64_MIN).toLong(), INT64_MIN);
  EXPECT_EQ(Scalar(UINT64_MAX).toUInt64(), UINT64_MAX);
  EXPECT_EQ(Scalar(std::complex<float>(1, 2)).to<std::complex<double>>(), std::complex(1.0, 2.0));
}

TEST(Scalar, RefusesWhatDoesNotFit) {
  EXPECT_REFUSED(Error, "value 300 cannot be converted to Byte", Scalar(300).toByte());
  EXPECT_REFUSED(Error, "18446744073709551615", Scalar(UINT64_MAX).toLong());
  EXPECT_REFUSED(Error, "to Long", Scalar(0x1p63).toLong());
  EXPECT_REFUSED(Error, "nan", Scalar(NAN).toInt());
  EXPECT_REFUSED(Error, "to Half", Scalar(1e6).toHalf());
  EXPECT_REFUSED(Error, "(1,2)", Scalar(complex<float>(1, 2)).toFloat());
  EXPECT_EQ(Scalar(INFINITY).toHalf(), INFINITY);
}

TEST(TypeMeta, DescribesAType) {
  EXPECT_EQ(TypeMeta::Make<Half>(), kHalf);
  EXPECT_EQ(TypeMeta::Make<Half>().name(), "c10::Half");
  EXPECT_EQ(scalarTypeToTypeMeta(kComplexDouble).itemsize(), 16U);
  EXPECT_TRUE(scalarTypeToTypeMeta(kLong).Match<int64_t>());
  EXPECT_EQ(TypeMeta().itemsize(), 0U);
  EXPECT_REFUSED(TypeError, "undefined", empty({1}, TypeMeta()));
}

TEST(Dispatch, NamesTheTypeOfEachCase) {
  const auto dispatched = [](ScalarType type) {
    return TENSORLIFT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(
        kHalf, kBFloat16, kBool, type, "probe",
        [&] { return CppTypeToScalarType<scalar_t>::value; });
  };
  for (const ScalarType type : allScalarTypes()) {
    if (type == kUInt16 || type == kUInt32 || type == kUInt64)
      EXPECT_REFUSED(NotImplementedError, str("\"probe\" not implemented for '", type, "'"),
                     dispatched(type));
    else
      EXPECT_EQ(dispatched(type), type);
  }
}

TEST(Dispatch, NestsAndAllowsCommasInTheBody) {
  const auto sizes = TENSORLIFT_DISPATCH_FLOATING_TYPES_AND_HALF(kHalf, "outer", [&] {
    return TENSORLIFT_DISPATCH_INDEX_TYPES(
        kLong, "inner", [&] { return std::array<size_t, 2>{sizeof(scalar_t), sizeof(index_t)}; });
  });
  EXPECT_EQ(sizes, (std::array<size_t, 2>{2, 8}));
}

TEST(Check, BuildsItsMessageOnlyOnFailure) {
  int evaluated = 0;
  const auto count = [&] { return ++evaluated; };
  TENSORLIFT_CHECK(evaluated == 0, count());
  EXPECT_EQ(evaluated, 0);
  EXPECT_REFUSED(Error, "got 1 and [2, 3]",
                 TENSORLIFT_CHECK(evaluated < 0, "got ", count(), " and ", IntArrayRef({2, 3})));
  EXPECT_REFUSED(ValueError, "expected evaluated < 0 to be true",
                 TENSORLIFT_CHECK_VALUE(evaluated < 0));
  EXPECT_REFUSED(Error, "ScalarTest.cpp", TENSORLIFT_INTERNAL_ASSERT(evaluated < 0));
}

TEST(ArrayRef, ViewsContainersAndChecksSlices) {
  const std::vector<int64_t> vector{1, 2, 3};
  const IntArrayRef list = vector;
  EXPECT_EQ(list, vector);
  EXPECT_EQ(list.slice(1), IntArrayRef({2, 3}));
  EXPECT_EQ(list.back(), 3);
  EXPECT_REFUSED(IndexError, "index 3", list.at(3));
  EXPECT_REFUSED(IndexError, "index 4 of a list of 3", list.slice(4));
  EXPECT_REFUSED(IndexError, "list of 0", IntArrayRef().back());
}

} // namespace
} // namespace tensorlift::test
