#include "plan/VersionTests.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {

bool isToolchainVersion(StringRef Name) {
  if (Name.starts_with("__CUDACC_VER"))
    return true;
  return Name.contains("VERSION") &&
         llvm::is_contained({"CUDA", "CUDART", "CUDNN", "CUBLAS", "CUSPARSE", "CUB", "THRUST",
                             "NCCL", "HIP", "ROCM", "PY", "GCC", "CLANG", "LIBCPP"},
                            Name.ltrim('_').split('_').first);
}

bool testsVersion(const ConditionTest &T, const RuleSet &Rules) {
  if (!Rules.isVersionMacro(T.Macro))
    return false;
  bool IsNamedInFull = !Rules.isVersionMacro(T.Macro.str() + "_");
  if (!T.IsBoolean || IsNamedInFull)
    return true;
  llvm::SmallVector<StringRef> Words;
  T.Macro.split(Words, '_', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  auto HasWord = [&](ArrayRef<StringRef> Any) {
    return std::ranges::find_first_of(Words, Any) != Words.end();
  };
  if (HasWord({"H", "HH", "HPP", "HXX", "CUH", "INL", "INCLUDED"}))
    return false;
  // It is the version itself, or it says which versions it stands for.
  return !T.Macro.contains("VERSION") || (Words.size() <= 2 && Words.back().ends_with("VERSION")) ||
         llvm::any_of(T.Macro, llvm::isDigit) ||
         HasWord({"MAJOR", "MINOR", "PATCH", "CODE", "NUMBER", "OLD", "OLDER", "NEW", "NEWER",
                  "LEGACY"});
}

Age ageOfComparison(const ConditionTest &T) {
  if (T.Operator.starts_with(T.Wanted ? ">" : "<"))
    return Age::Newer;
  return T.Operator.starts_with(T.Wanted ? "<" : ">") ? Age::Older : Age::Unrelated;
}

Age ageOf(const ConditionTest &T, const RuleSet &Rules) {
  if (testsVersion(T, Rules))
    return ageOfComparison(T);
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

bool testsForRetiredHeader(const Branch &B, const RuleSet &Rules) {
  std::string Condition = llvm::join(B.Condition, "");
  auto Tests = [&](StringRef Header) { return StringRef(Condition).contains(Header); };
  return Tests("__has_include") && llvm::any_of(Rules.active(), [&](const Rule *R) {
           const auto *A = R->action<ReplaceHeader>();
           return R->matcher<HeaderMatcher>() &&
                  (Tests(R->subject()) || (A && llvm::any_of(A->Headers, Tests)));
         });
}

} // namespace tensorlift::codemod
