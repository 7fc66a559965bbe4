#include "plan/RaisedStandards.h"
#include "scripts/StandardSettings.h"

namespace tensorlift::codemod {

RaisedStandards::RaisedStandards(ArrayRef<Unit> Units, const Project &P, const RuleSet &Rules) {
  if (llvm::none_of(Rules.active(),
                    [](const Rule *R) { return R->matchesSetting(BuildMatcher::Standard); }))
    return;
  const auto All = llvm::to_vector(llvm::make_pointer_range(Units));
  for (const Unit &U : Units)
    for (const Target *T : U.Targets)
      if (T->Standard != 0)
        Targets.try_emplace(T, P, *T, All);
}

unsigned RaisedStandards::of(const Unit &U) const {
  unsigned Standard = 0;
  for (const auto &[T, Scripts] : Targets)
    if (U.Lang != Language::C && !U.uses(*T) && Scripts.raisingStandardOf(U))
      Standard = std::max(Standard, T->Standard);
  return Standard;
}

std::optional<Unit> RaisedStandards::raise(const Unit &U) const {
  const unsigned Standard = of(U);
  if (Standard == 0 || standardYear(U.Options.Standard) >= 2000 + Standard)
    return std::nullopt;
  Unit Raised = U;
  Raised.Options.Standard = "gnu++" + std::to_string(Standard);
  return Raised;
}

void useStandardOfBackEnd(std::vector<Unit> &Units, const Project &P, const Toolchain &Tools) {
  if (!Tools.Chosen || !Tools.Chosen->Installed)
    return;
  const Target &T = *std::ranges::find(Tools.Targets, Tools.Chosen->Library, &Target::Library);
  const TargetScripts Scripts(P, T,
                              llvm::to_vector_of<const Unit *>(llvm::make_pointer_range(Units)));
  const unsigned Usual = std::max(Tools.Chosen->Installed->Standard, T.Substitute->Standard);
  for (Unit &U : Units) {
    const Script *S = U.IsInferred && U.HasDefaultStandard ? Scripts.building(U) : nullptr;
    if (!S)
      continue;
    // Without a pin, the library's builder chooses.
    const bool IsPinned = !findOldStandards(*S, Scripts.variables(), Usual).empty();
    U.Options.Standard = "gnu++" + std::to_string(IsPinned ? T.Substitute->Standard : Usual);
    U.HasDefaultStandard = false;
  }
}

} // namespace tensorlift::codemod
