#include "support/Brackets.h"

#include <gtest/gtest.h>

namespace tensorlift::codemod {
namespace {

/// For text in which each character is a token: the digit that `Ask` gives for each, or a dot.
std::string answers(StringRef Text, int (Brackets::*Ask)(int) const) {
  Brackets Pairs(Text.size(), [&](int I) { return Text.substr(I, 1); });
  std::string Digits;
  for (int I = 0; I != std::ssize(Text); ++I)
    Digits += (Pairs.*Ask)(I) == Brackets::None ? "." : std::to_string((Pairs.*Ask)(I));
  return Digits;
}

TEST(Brackets, PairsNestedGroups) {
  EXPECT_EQ(answers("f([a]{})b", &Brackets::partnerOf), ".74.2651.");
  EXPECT_EQ(answers("f([a]{})b", &Brackets::enclosing), "..12111..");
  EXPECT_EQ(answers("f([a]{})b", &Brackets::skipGroup), "185457789");
}

TEST(Brackets, LeavesStrayBracketsAlone) {
  EXPECT_EQ(answers(")]}()(", &Brackets::partnerOf), "...43.");
  EXPECT_EQ(answers("{{}", &Brackets::partnerOf), ".21");
  EXPECT_EQ(answers("[)]", &Brackets::partnerOf), "2.0");
}

TEST(Brackets, PairsParenthesesAsThePreprocessorDoes) {
  EXPECT_EQ(answers("({[)}", &Brackets::partnerOf), "3..0.");
  EXPECT_EQ(answers("{(})}", &Brackets::partnerOf), "43.10");
}

TEST(Brackets, PairsARangeApartFromTheRest) {
  StringRef Text = "{(}})}";
  Brackets Pairs(Text.size(), [&](int I) { return I == 0 || I == 5 ? Text.substr(I, 1) : ""; });
  Pairs.pairWithin(1, 5, [&](int I) { return Text.substr(I, 1); });
  EXPECT_EQ(Pairs.partnerOf(0), 5);
  EXPECT_EQ(Pairs.partnerOf(1), 4);
  EXPECT_EQ(Pairs.enclosing(1), 0);
}

int closingAngle(StringRef Spaced) {
  llvm::SmallVector<StringRef> Tokens;
  Spaced.split(Tokens, ' ');
  auto Text = [&](int I) { return Tokens[I]; };
  return Brackets(Tokens.size(), Text).closingAngle(0, Text);
}

TEST(Brackets, FindsTheEndOfTemplateArguments) {
  EXPECT_EQ(closingAngle("< a > b >"), 2);
  EXPECT_EQ(closingAngle("< a < b >> c"), 4);
  EXPECT_EQ(closingAngle("< ( a > b ) >"), 6);
  EXPECT_EQ(closingAngle("< a -> b << c >"), 6);
  EXPECT_EQ(closingAngle("< a ; b >"), Brackets::None);
  EXPECT_EQ(closingAngle("< a ) >"), Brackets::None);
  EXPECT_EQ(closingAngle("< a"), Brackets::None);
}

} // namespace
} // namespace tensorlift::codemod
