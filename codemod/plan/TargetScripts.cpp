#include "plan/TargetScripts.h"

#include "scripts/Sources.h"
#include "scripts/StandardSettings.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {

TargetScripts::TargetScripts(const Project &P, const Target &T) {
  auto Mentions = [&](StringRef Path, StringRef Word) {
    return !Word.empty() && StringRef(P.file(Path).Text).contains_insensitive(Word);
  };
  // CMake settings are inherited, so a file that never names the target can still pin its standard.
  bool CMakeUsesTarget = llvm::any_of(
      P.files(), [&](StringRef Path) { return isCMakeScript(Path) && Mentions(Path, T.Package); });
  for (StringRef Path : llvm::make_filter_range(P.files(), isBuildScript)) {
    bool IsSetup = llvm::sys::path::filename(Path) == "setup.py";
    if (P.ownershipOf(Path) == Ownership::Given &&
        (isCMakeScript(Path) ? CMakeUsesTarget
                             : Mentions(Path, IsSetup ? T.Package : T.BuiltBy.Module)))
      Scripts.emplace_back(P.file(Path));
  }

  auto Pins = [&](const Script &S) { return !findOldStandards(S, T.Standard).empty(); };
  bool CMakePins = llvm::any_of(Scripts, [&](const Script &S) { return S.IsCMake && Pins(S); });
  for (auto [I, S] : llvm::enumerate(Scripts))
    if (S.IsCMake ? CMakePins : Mentions(S.File.Path, T.BuiltBy.Module) || Pins(S))
      Raising.push_back(I);
}

const Script *TargetScripts::raisingStandardOf(const Unit &U) const {
  auto Found = llvm::find_if(Raising, [&](size_t I) { return mayBuild(Scripts[I], U.Main->Path); });
  return Found == Raising.end() ? nullptr : &Scripts[*Found];
}

const Script *TargetScripts::building(const Unit &U) const {
  auto Found = llvm::find_if(Scripts, [&](const Script &S) { return mayBuild(S, U.Main->Path); });
  return Found == Scripts.end() ? nullptr : &*Found;
}

} // namespace tensorlift::codemod
