#include "plan/Conditions.h"

#include "plan/VersionTests.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <array>

namespace tensorlift::codemod {
namespace {

bool isPlatformMacro(StringRef Name) {
  return Name.starts_with("__") ||
         llvm::is_contained({"WIN32", "WIN64", "MSC_VER", "MSVC_LANG", "WINDOWS", "LINUX", "linux",
                             "unix", "UNIX", "APPLE", "ANDROID", "USE_ROCM", "AIX"},
                            Name.ltrim('_')) ||
         Name.starts_with("_M_");
}

/// Whether the branch is an `#ifndef X` that starts with a bare `#define X`, wherever it stands.
bool guardsItself(const Outline &O, const Branch &B) {
  ArrayRef<Token> Start = O.tokensIn(B.Begin, B.End);
  const Directive *D = Start.empty() ? nullptr : O.directiveAt(Start.front().Offset);
  return D && D->Kind == Directive::Define && O.tokensIn(D->NameOffset, D->End).size() == 1 &&
         !B.Condition.empty() && B.Condition.front() == "!" &&
         llvm::is_contained(B.Condition, D->Name);
}

std::optional<std::string> flagFor(const ConditionTest &T) {
  if (isPlatformMacro(T.Macro) || isToolchainVersion(T.Macro))
    return std::nullopt;
  if (T.Operator.empty())
    return T.Wanted ? "-D" + T.Macro.str() + "=1" : "-U" + T.Macro.str();
  int Bound = 0;
  if (T.Operand.getAsInteger(0, Bound))
    return std::nullopt;
  for (int Step : {0, 1, -1}) {
    char Relation = Step == 0 ? '=' : Step > 0 ? '>' : '<';
    bool Holds = T.Operator == "!=" ? Step != 0 : T.Operator.contains(Relation);
    if (Holds == T.Wanted)
      return "-D" + T.Macro.str() + "=" + std::to_string(int64_t{Bound} + Step);
  }
  return std::nullopt;
}

/// What the tests that lead into a branch are about.
struct Chain {
  bool Versioned = false, Newer = false, Older = false, RetiredHeader = false;
  bool OlderToolchain = false, DeviceSide = false, HasFlags = false;

  void add(const Outline &O, const Branch &B, bool Wanted, const RuleSet &Rules) {
    std::vector<ConditionTest> Tests;
    addTests(B.Condition, Wanted, Tests);
    RetiredHeader |= testsForRetiredHeader(B, Rules);
    for (const ConditionTest &T : Tests) {
      OlderToolchain |= isToolchainVersion(T.Macro) && ageOfComparison(T) == Age::Older;
      DeviceSide |= T.Macro == "__CUDA_ARCH__";
      HasFlags |= flagFor(T).has_value();
      if (B.IsIncludeGuard ||
          (Tests.size() == 1 && Rules.isVersionMacro(T.Macro) && guardsItself(O, B)))
        continue;
      Age Selects = ageOf(T, Rules);
      Versioned |= testsVersion(T, Rules) || Selects != Age::Unrelated;
      Newer |= Selects == Age::Newer;
      Older |= Selects == Age::Older;
    }
  }

  bool isVersionGuard(bool Active) const {
    return (Versioned && !(Active && Newer && !Older)) || RetiredHeader;
  }
};

struct BranchFacts {
  /// For entering the branch, and for going on to the next of its chain.
  Chain Taken, Passed;
  /// These count the branches around it too. The first is indexed by whether it is active.
  std::array<bool, 2> InVersionGuard = {};
  bool ForOlderToolchain = false;
  /// In its chain, from 1.
  unsigned Position = 0;
};

/// Each branch takes a parse that reads the whole chain, so the cost grows with the square of this.
constexpr unsigned MaxChainLength = 256;

/// Each branch builds on the one before it, so a long chain of `#elif` is read only once.
const BranchFacts &factsOf(const SourceFile &File, unsigned BranchIndex, const RuleSet &Rules) {
  auto &All = File.memo<std::map<const RuleSet *, std::vector<BranchFacts>>>()[&Rules];
  const Outline &O = File.outline();
  if (All.empty())
    All.emplace_back();
  while (All.size() <= BranchIndex) {
    const Branch &B = O.Branches[All.size()];
    BranchFacts Next = All[B.Parent];
    Next.Taken = Next.Passed = All[B.Previous].Passed;
    Next.Position = All[B.Previous].Position + 1;
    Next.Taken.add(O, B, /*Wanted=*/true, Rules);
    Next.Passed.add(O, B, /*Wanted=*/false, Rules);
    for (bool Active : {false, true})
      Next.InVersionGuard[Active] |= Next.Taken.isVersionGuard(Active);
    Next.ForOlderToolchain |= Next.Taken.OlderToolchain;
    All.push_back(Next);
  }
  return All[BranchIndex];
}

/// The value of a condition such as `0`, `(false)` or `0 && X`, which no macro can change.
std::optional<bool> constantValue(const Branch &B) {
  std::string Text = llvm::join(B.Condition, "");
  StringRef Bare = StringRef(Text).ltrim('(').rtrim(')');
  if (Bare == "0" || Bare == "false" || (Text.starts_with("0&&") && !Bare.contains("||")))
    return false;
  return Bare == "1" || Bare == "true" ? std::optional(true) : std::nullopt;
}

bool isDisabledBranch(const SourceFile &File, unsigned BranchIndex) {
  struct State {
    bool IsDisabled = false, EndsChain = false;
  };
  auto &All = File.memo<std::vector<State>>();
  if (All.empty())
    All.emplace_back();
  while (All.size() <= BranchIndex) {
    const Branch &B = File.outline().Branches[All.size()];
    std::optional<bool> Value = constantValue(B);
    bool IsTooLate = All[B.Previous].EndsChain;
    All.push_back(
        {All[B.Parent].IsDisabled || IsTooLate || Value == false, IsTooLate || Value == true});
  }
  return All[BranchIndex].IsDisabled;
}

} // namespace

bool isInVersionGuard(const SourceFile &File, unsigned Offset, bool Active, const RuleSet &Rules) {
  return factsOf(File, File.outline().branchAt(Offset), Rules).InVersionGuard[Active];
}

bool isForOlderToolchain(const SourceFile &File, unsigned Offset, const RuleSet &Rules) {
  return factsOf(File, File.outline().branchAt(Offset), Rules).ForOlderToolchain;
}

bool isForHip(const SourceFile &File, unsigned Offset) {
  auto AsksForHip = [](const ConditionTest &T) {
    return T.Wanted && T.IsBoolean &&
           llvm::is_contained(
               {"USE_ROCM", "__HIP__", "__HIPCC__", "__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__"},
               T.Macro);
  };
  const Outline &O = File.outline();
  for (unsigned I = O.branchAt(Offset); I != WholeFile; I = O.Branches[I].Parent) {
    // Of two tests, either may be enough.
    const std::vector<ConditionTest> Tests = testsFor(O, I);
    if (!Tests.empty() && llvm::all_of(Tests, AsksForHip))
      return true;
  }
  return false;
}

unsigned branchForDroppedGpus(const SourceFile &File, unsigned Offset, unsigned Oldest) {
  const Outline &O = File.outline();
  auto IsTooOld = [&](const ConditionTest &T) {
    unsigned Bound = 0;
    bool IsInclusive = T.Operator.ends_with("=") == T.Wanted;
    return T.Macro == "__CUDA_ARCH__" && ageOfComparison(T) == Age::Older &&
           !T.Operand.getAsInteger(10, Bound) && Bound + IsInclusive <= 10 * Oldest;
  };
  unsigned Index = O.branchAt(Offset);
  while (Index != WholeFile && llvm::none_of(testsFor(O, Index), IsTooOld))
    Index = O.Branches[Index].Parent;
  return Index;
}

bool isDisabled(const SourceFile &File, unsigned Offset) {
  return isDisabledBranch(File, File.outline().branchAt(Offset));
}

bool definesFallback(const SourceFile &File, StringRef Macro) {
  const Outline &O = File.outline();
  return llvm::any_of(O.Directives, [&](const Directive &D) {
    return D.Kind == Directive::Define && D.Name == Macro &&
           llvm::any_of(testsFor(O, D.InBranch),
                        [&](const ConditionTest &T) { return T.Macro == Macro; });
  });
}

std::optional<BranchFlags> flagsToEnter(const SourceFile &File, unsigned BranchIndex,
                                        const RuleSet &Rules) {
  const Outline &O = File.outline();
  const BranchFacts &Facts = factsOf(File, BranchIndex, Rules);
  const Chain Tests = Facts.Taken;
  if (Facts.Position > MaxChainLength || Tests.isVersionGuard(/*Active=*/false) ||
      isDisabledBranch(File, BranchIndex) ||
      llvm::is_contained(O.Branches[BranchIndex].Condition, "__has_include") ||
      (!Tests.HasFlags && !Tests.DeviceSide))
    return std::nullopt;
  BranchFlags Result{{}, Tests.DeviceSide};
  // The branch's own tests come first, and decide the value of their macros.
  llvm::StringSet<> Decided;
  if (Tests.HasFlags)
    for (const ConditionTest &T : testsFor(O, BranchIndex))
      if (std::optional<std::string> Flag = flagFor(T); Flag && Decided.insert(T.Macro).second)
        Result.Flags.push_back(std::move(*Flag));
  return Result;
}

Strings flagsToSkip(const SourceFile &File, unsigned BranchIndex, const RuleSet &Rules) {
  const Branch &B = File.outline().Branches[BranchIndex];
  std::vector<ConditionTest> Tests;
  addTests(B.Condition, /*Wanted=*/false, Tests);
  Strings Flags;
  for (const ConditionTest &T : Tests) {
    std::optional<std::string> Flag = flagFor(T);
    if (!Flag || !T.Wanted || !T.IsBoolean || B.IsIncludeGuard || Rules.isVersionMacro(T.Macro))
      return {};
    Flags.push_back(std::move(*Flag));
  }
  return Flags;
}

} // namespace tensorlift::codemod
