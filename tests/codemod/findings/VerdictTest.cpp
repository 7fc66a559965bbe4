#include "findings/Verdict.h"

#include "Snippets.h"

namespace tensorlift::codemod {
namespace {

const SourceFile File("/a.cpp", "A B C\n#if 0\nD\n#endif\n", Ownership::Given);

Finding fixable(StringRef Word, std::vector<Prerequisite> Needs = {}) {
  return {useOf(File, Word), Fix{{editOf(File, Word, "x")}, {}, std::move(Needs)}};
}

Prerequisite needs(StringRef Word) { return {Prerequisite::ChangesTogether, useOf(File, Word)}; }

std::string statuses(std::vector<Finding> Findings, const Objections &Raised = {}) {
  std::string Names;
  for (const Finding &F : decide(std::move(Findings), Raised))
    Names += (Names.empty() ? "" : " ") + nameOf(F.status()).str();
  return Names;
}

TEST(Verdict, DoesNotDependOnTheOrderOfObjections) {
  std::vector Kinds = {Reason::Suppressed, Reason::NotParsed, Reason::Overlap, Reason::Unwritable};
  do {
    std::vector<Finding> Start = {fixable("A", {needs("B")}), fixable("B"), fixable("C")};
    std::vector<Finding> OneByOne = Start;
    Objections All;
    for (Reason::KindTy Kind : Kinds) {
      All.push_back({useOf(File, "B"), {Kind}});
      OneByOne = decide(std::move(OneByOne), All.back());
    }
    EXPECT_EQ(statuses(Start, All), "manual suppressed fixable");
    EXPECT_EQ(statuses(OneByOne), "manual suppressed fixable");
  } while (std::ranges::next_permutation(Kinds).found);
}

TEST(Verdict, FollowsChainsAndCyclesOfPrerequisites) {
  std::vector<Finding> Cycle = {fixable("A", {needs("B")}), fixable("B", {needs("C")}),
                                fixable("C", {needs("A")})};
  EXPECT_EQ(statuses(Cycle), "fixable fixable fixable");
  std::vector<Finding> Decided = decide(Cycle, {{useOf(File, "C"), {Reason::Overlap}}});
  EXPECT_TRUE(acceptedFixes(Decided).empty());
  EXPECT_TRUE(holds(Decided[0].reasonText(), "a.cpp:1:3 cannot"));
  EXPECT_EQ(Decided[2].reason()->Kind, Reason::Overlap);
}

TEST(Verdict, CountsOnlyAUseThatMayRemain) {
  auto Beside = [](StringRef Word, Reason::KindTy Why) {
    return statuses({fixable("A", {needs(Word)}), {useOf(File, Word), Reason{Why}}});
  };
  EXPECT_EQ(Beside("B", Reason::NotParsed), "manual unresolved");
  EXPECT_EQ(Beside("D", Reason::NotParsed), "fixable unresolved");
  EXPECT_EQ(Beside("B", Reason::KeptForOtherVersions), "fixable deliberate");
  EXPECT_EQ(statuses({fixable("A", {needs("B")})}), "manual");
}

} // namespace
} // namespace tensorlift::codemod
