#include "findings/Dependencies.h"

#include "findings/Conditions.h"
#include "support/Files.h"

namespace tensorlift::codemod {
namespace {

/// Whether a legacy use stays in the code, or may.
bool remains(const Finding &F) {
  if (F.Is == Status::Unresolved)
    return !isDisabled(*F.File, F.Offset);
  return !F.isFixable() && (!F.Witnesses.empty() || F.Is == Status::Manual);
}

bool removes(const Finding &F, const Place &At) {
  auto Covers = [&](unsigned Begin, unsigned Length) {
    return Begin <= At.Offset && At.Offset < Begin + Length;
  };
  bool Cut = false, Copied = false;
  for (const Edit &E : F.Edits) {
    Cut |= Covers(E.Offset, E.Length);
    for (const Piece &P : E.Pieces)
      Copied |= Covers(P.CopyOffset, P.CopyLength);
  }
  return Cut && !Copied && F.File->Path == At.Path;
}

std::string unmetDependency(const Finding &F, ArrayRef<Finding> All,
                            ArrayRef<const Finding *> Remaining) {
  for (const Place &Use : F.MustRemove)
    if (llvm::none_of(All, [&](const Finding &Other) { return removes(Other, Use); }))
      return "the variable is still used in " + displayPath(Use.Path);
  if (!F.AllOrNothing && !F.Matched->Last)
    return "";
  for (const Finding *Other : Remaining) {
    bool SameRule = Other->Is == Status::Unresolved ? Other->OldSpelling == F.Matched->trigger()
                                                    : Other->Matched == F.Matched;
    if (F.AllOrNothing && SameRule)
      return "all uses have to change together, and the one at " +
             Other->File->place(Other->Offset) + " cannot";
    if (F.Matched->Last && Other->Matched->pack() == F.Matched->pack() &&
        Other->Matched->Kind != RuleKind::Header &&
        std::ranges::find_first_of(F.Witnesses, Other->Witnesses) != F.Witnesses.end())
      return "it is still needed for '" + Other->OldSpelling + "' at " +
             Other->File->place(Other->Offset);
  }
  return "";
}

} // namespace

void enforceDependencies(std::vector<Finding> &Findings) {
  for (bool Changed = true; std::exchange(Changed, false);) {
    std::vector<const Finding *> Remaining;
    for (const Finding &F : llvm::make_filter_range(Findings, remains))
      Remaining.push_back(&F);
    for (Finding &F : Findings)
      if (std::string Why = F.isFixable() ? unmetDependency(F, Findings, Remaining) : "";
          !Why.empty()) {
        F.settle(Status::Manual, std::move(Why));
        Changed = true;
      }
  }
}

} // namespace tensorlift::codemod
