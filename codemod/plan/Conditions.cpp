#include "plan/Conditions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace tensorlift::codemod {
namespace {

/// One test of one macro, and the outcome that leads into the branch.
struct Test {
  StringRef Macro;
  bool Wanted;
  /// A comparison with the macro on its left; empty for `X` and `defined X`.
  StringRef Operator = "";
  StringRef Operand = "";
};

bool isComparison(StringRef Text) {
  return llvm::is_contained({"<", "<=", ">", ">=", "==", "!="}, Text);
}

StringRef mirrored(StringRef Operator) {
  return llvm::StringSwitch<StringRef>(Operator)
      .Case("<", ">")
      .Case("<=", ">=")
      .Case(">", "<")
      .Case(">=", "<=")
      .Default(Operator);
}

/// Satisfying every test satisfies any mix of `&&` and `||` over them.
void addTests(ArrayRef<std::string> Condition, bool Wanted, std::vector<Test> &Tests) {
  auto At = [&](size_t I) { return I < Condition.size() ? StringRef(Condition[I]) : ""; };
  std::vector<bool> Polarity = {Wanted};
  bool Negated = false;
  for (size_t I = 0; I != Condition.size(); ++I) {
    if (At(I) == "!") {
      Negated = !Negated;
      continue;
    }
    if (At(I) == "defined")
      continue;
    bool Here = Polarity.back() != std::exchange(Negated, false);
    if (At(I) == "(")
      Polarity.push_back(Here);
    else if (At(I) == ")" && Polarity.size() > 1)
      Polarity.pop_back();
    else if (isIdentifier(At(I)) && isComparison(At(I - 1)))
      Tests.push_back({At(I), Here, mirrored(At(I - 1)), At(I - 2)});
    else if (isIdentifier(At(I)) && isComparison(At(I + 1)))
      Tests.push_back({At(I), Here, At(I + 1), At(I + 2)});
    else if (isIdentifier(At(I)))
      Tests.push_back({At(I), Here});
  }
}

/// The branch's own condition has to hold, and those before it in its chain have to fail.
std::vector<Test> testsFor(const Outline &O, unsigned BranchIndex) {
  std::vector<Test> Tests;
  for (unsigned I = BranchIndex; I != WholeFile; I = O.Branches[I].Previous)
    addTests(O.Branches[I].Condition, I == BranchIndex, Tests);
  return Tests;
}

bool isPlatformMacro(StringRef Name) {
  return Name.starts_with("__") ||
         llvm::is_contained({"WIN32", "WIN64", "MSC_VER", "MSVC_LANG", "WINDOWS", "LINUX", "linux",
                             "unix", "UNIX", "APPLE", "ANDROID", "USE_ROCM", "AIX"},
                            Name.ltrim('_')) ||
         Name.starts_with("_M_");
}

/// Versions of the compiler, CUDA and Python say nothing about which API the code may use.
bool isToolchainVersion(StringRef Name) {
  return Name.contains("VERSION") &&
         llvm::is_contained({"CUDA", "CUDART", "CUDNN", "CUBLAS", "CUSPARSE", "CUB", "THRUST",
                             "NCCL", "HIP", "ROCM", "PY", "GCC", "CLANG", "LIBCPP"},
                            Name.ltrim('_').split('_').first);
}

enum class Age { Unrelated, Newer, Older };

/// Which versions of the library pass the test. `Older` also stands for "cannot tell".
Age ageOf(const Test &T, const RuleSet &Rules) {
  if (Rules.isVersionMacro(T.Macro)) {
    if (T.Operator.starts_with(T.Wanted ? ">" : "<"))
      return Age::Newer;
    return T.Operator.starts_with(T.Wanted ? "<" : ">") ? Age::Older : Age::Unrelated;
  }
  for (const Rule *R : Rules.active()) {
    if (!R->matcher<MacroMatcher>() || R->renamesDeclaration() || R->action<AddSemicolon>())
      continue;
    if (R->subject() == T.Macro)
      return Age::Older;
    if (const auto *A = R->action<Rename>(); A && A->Name == T.Macro)
      return T.Wanted ? Age::Newer : Age::Older;
  }
  return Age::Unrelated;
}

bool testsForRetiredHeader(const Outline &O, unsigned BranchIndex, const RuleSet &Rules) {
  for (unsigned I = BranchIndex; I != WholeFile; I = O.Branches[I].Previous) {
    std::string Condition = llvm::join(O.Branches[I].Condition, "");
    auto Tests = [&](StringRef Header) { return StringRef(Condition).contains(Header); };
    if (!Tests("__has_include"))
      continue;
    for (const Rule *R : Rules.active())
      if (const auto *A = R->action<ReplaceHeader>();
          R->matcher<HeaderMatcher>() &&
          (Tests(R->subject()) || (A && llvm::any_of(A->Headers, Tests))))
        return true;
  }
  return false;
}

bool isVersionGuard(const Outline &O, unsigned BranchIndex, bool Active, const RuleSet &Rules) {
  if (O.Branches[BranchIndex].IsIncludeGuard)
    return false;
  bool Versioned = false, Newer = false, Older = false;
  for (const Test &T : testsFor(O, BranchIndex)) {
    Age Selects = ageOf(T, Rules);
    Versioned |= Rules.isVersionMacro(T.Macro) || Selects != Age::Unrelated;
    Newer |= Selects == Age::Newer;
    Older |= Selects == Age::Older;
  }
  return (Versioned && !(Active && Newer && !Older)) ||
         testsForRetiredHeader(O, BranchIndex, Rules);
}

std::optional<std::string> flagFor(const Test &T) {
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

} // namespace

bool isInVersionGuard(const SourceFile &File, unsigned Offset, bool Active, const RuleSet &Rules) {
  const Outline &O = File.outline();
  for (unsigned I = O.branchAt(Offset); I != WholeFile; I = O.Branches[I].Parent)
    if (isVersionGuard(O, I, Active, Rules))
      return true;
  return false;
}

bool isDisabled(const SourceFile &File, unsigned Offset) {
  const Outline &O = File.outline();
  for (unsigned I = O.branchAt(Offset); I != WholeFile; I = O.Branches[I].Parent)
    if (O.Branches[I].Condition == Strings{"0"})
      return true;
  return false;
}

bool definesFallback(const SourceFile &File, StringRef Macro) {
  const Outline &O = File.outline();
  return llvm::any_of(O.Directives, [&](const Directive &D) {
    return D.Kind == Directive::Define && D.Name == Macro &&
           llvm::any_of(testsFor(O, D.InBranch), [&](const Test &T) { return T.Macro == Macro; });
  });
}

std::optional<BranchFlags> flagsToEnter(const SourceFile &File, unsigned BranchIndex,
                                        const RuleSet &Rules) {
  const Outline &O = File.outline();
  if (isVersionGuard(O, BranchIndex, /*Active=*/false, Rules) ||
      O.Branches[BranchIndex].Condition == Strings{"0"} ||
      llvm::is_contained(O.Branches[BranchIndex].Condition, "__has_include"))
    return std::nullopt;
  BranchFlags Result;
  for (const Test &T : testsFor(O, BranchIndex)) {
    if (T.Macro == "__CUDA_ARCH__")
      Result.DeviceSide = true;
    else if (!isPlatformMacro(T.Macro) && !isToolchainVersion(T.Macro))
      if (std::optional<std::string> Flag = flagFor(T))
        Result.Flags.push_back(std::move(*Flag));
  }
  // The branch's own tests came first, and on a command line the last word wins.
  std::ranges::reverse(Result.Flags);
  if (Result.Flags.empty() && !Result.DeviceSide)
    return std::nullopt;
  return Result;
}

} // namespace tensorlift::codemod
