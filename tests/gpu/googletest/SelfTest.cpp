// A stand-in that could not fail would make every GPU test pass. Each test here fails or skips, but
// for the first.
#include <gmock/gmock.h>

#include <stdexcept>

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

void fail() { throw std::runtime_error("broken"); }

TEST(Passes, All) {
  EXPECT_EQ(1, 1);
  EXPECT_NE(1, 2);
  EXPECT_TRUE(1 < 2);
  EXPECT_FALSE(2 < 1);
  EXPECT_THROW(fail(), std::runtime_error);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "b", "abc");
  EXPECT_THAT(std::vector<float>(2, 1), ElementsAre(1, 1));
  EXPECT_THAT(fail, ThrowsMessage<std::runtime_error>(HasSubstr("broken")));
}

TEST(Fails, Eq) { EXPECT_EQ(1, 2) << "and says more"; }
TEST(Fails, Ne) { EXPECT_NE(1, 1); }
TEST(Fails, True) { EXPECT_TRUE(2 < 1); }
TEST(Fails, False) { EXPECT_FALSE(1 < 2); }
TEST(Fails, NoThrow) { EXPECT_THROW(void(), std::runtime_error); }
TEST(Fails, OtherThrow) { EXPECT_THROW(fail(), std::logic_error); }
TEST(Fails, Substring) { EXPECT_PRED_FORMAT2(testing::IsSubstring, "abc", "b"); }
TEST(Fails, Elements) { EXPECT_THAT(std::vector<float>(2, 1), ElementsAre(1, 2)); }
TEST(Fails, Length) { EXPECT_THAT(std::vector<float>(2, 1), ElementsAre(1)); }
TEST(Fails, Message) { EXPECT_THAT(fail, ThrowsMessage<std::runtime_error>(HasSubstr("fine"))); }
TEST(Fails, BeforeASkip) {
  EXPECT_EQ(1, 2);
  GTEST_SKIP();
}

class Skips : public testing::Test {
  void SetUp() override { GTEST_SKIP() << "in SetUp"; }
};
TEST_F(Skips, TheBody) { fail(); }

} // namespace
