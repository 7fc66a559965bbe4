#include "support/Diff.h"

#include <gtest/gtest.h>
#include <random>

namespace tensorlift::codemod {
namespace {

/// A line for each character.
std::string lines(StringRef Characters) {
  std::string Text;
  for (char C : Characters)
    Text += {C, '\n'};
  return Text;
}

/// The lines of `New` that `Old` lacks.
std::string added(StringRef Old, StringRef New) {
  std::string Before = lines(Old), After = lines(New), Result;
  for (auto [C, Match] : llvm::zip_equal(New, matchLines(splitLines(After), splitLines(Before))))
    Result += Match == NoLine ? C : '.';
  return Result;
}

std::string merged(StringRef Base, StringRef Wanted, StringRef Edited) {
  Merged Result = merge(lines(Base), lines(Wanted), lines(Edited));
  std::erase(Result.Text, '\n');
  return Result.Text + (Result.HasConflict ? "!" : "");
}

TEST(Diff, FindsTheNewLines) {
  EXPECT_EQ(added("abc", "abc"), "...");
  EXPECT_EQ(added("", "ab"), "ab");
  EXPECT_EQ(added("abc", "xaybz"), "x.y.z");
  EXPECT_EQ(added("aub", "aubu"), "...u");
  EXPECT_EQ(added("fu}gu}", "hu}fu}gu}x"), "hu}......x");
  EXPECT_EQ(added("abcd", "bcda"), "...a");
}

TEST(Diff, MergesAroundEdits) {
  EXPECT_EQ(merged("aN", "aO", "aNx"), "aOx");
  EXPECT_EQ(merged("aNMb", "aOPb", "aNxMb"), "aOxPb");
  EXPECT_EQ(merged("aNMb", "aOPb", "axMb"), "axPb!");
  EXPECT_EQ(merged("aNb", "ab", "xaNb"), "xab");
  EXPECT_EQ(merged("ab", "aOb", "xb"), "xOb");
  EXPECT_EQ(merged("ab", "aOb", "aObx"), "aObx");
  EXPECT_EQ(merged("aNMb", "aOb", "aNxMb"), "aNxMb!");
}

TEST(Diff, MatchesOnlyEqualLinesInOrderAndKeepsEveryEdit) {
  std::mt19937 Random(1); // NOLINT(*-random-generator-seed, cert-*): the test has to repeat
  auto Text = [&] {
    std::string Characters(Random() % 12, ' ');
    std::ranges::generate(Characters, [&] { return 'a' + Random() % 5; });
    return Characters;
  };
  for (int Round = 0; Round != 1000; ++Round) {
    std::string A = Text(), B = Text(), From = lines(A), To = lines(B);
    size_t Next = 0;
    for (auto [C, Match] : llvm::zip_equal(A, matchLines(splitLines(From), splitLines(To))))
      if (Match != NoLine) {
        ASSERT_TRUE(Match >= Next && B.at(Match) == C) << A << ' ' << B;
        Next = Match + 1;
      }
    ASSERT_EQ(merged(A, A, B), B);
    std::string Edited = A;
    Edited.insert(Random() % (A.size() + 1), "X");
    ASSERT_EQ(llvm::count(merged(A, B, Edited), 'X'), 1) << A << ' ' << B << ' ' << Edited;
  }
}

} // namespace
} // namespace tensorlift::codemod
