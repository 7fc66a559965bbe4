#include "findings/Meanings.h"

#include "support/Files.h"

namespace tensorlift::codemod {
namespace {

bool isResolved(OccurrenceKind Kind) {
  return Kind == OccurrenceKind::Legacy || Kind == OccurrenceKind::PartOfLegacy ||
         Kind == OccurrenceKind::Unrelated;
}

std::string describe(const Occurrence &Occ) {
  std::string Text = Occ.Named.empty() ? "something else" : "'" + Occ.Named + "'";
  return Occ.Expansion.empty() ? Text : Text + " at " + Occ.Expansion;
}

} // namespace

Meanings collectMeanings(ArrayRef<UnitOccurrence> Site, OwnCopies &Copies) {
  std::map<StringRef, const Occurrence *> Instantiated;
  for (UnitOccurrence Seen : Site)
    if (!Seen.Occ->Provisional && isResolved(Seen.Occ->Kind))
      Instantiated.try_emplace(Seen.Occ->Expansion, Seen.Occ);
  Meanings Meant;
  const Occurrence *Alias = nullptr;
  for (UnitOccurrence Seen : Site) {
    const Occurrence &Occ = *Seen.Occ;
    auto Instance = Occ.Provisional ? Instantiated.find(Occ.Expansion) : Instantiated.end();
    bool Overridden = Instance != Instantiated.end();
    Meant.InSharedTemplate |= Occ.Varies || (Overridden && Instance->second->Rule != Occ.Rule);
    for (const std::string &Definition : Occ.EnclosingDefinitions)
      appendUnique(Meant.EnclosingDefinitions, Definition);
    if (Occ.Kind == OccurrenceKind::Quoted)
      Meant.Quoted.push_back(&Occ);
    else if (!Occ.Obstacle.empty() && !Meant.Obstructed &&
             !(Overridden && Occ.Kind == OccurrenceKind::Legacy))
      Meant.Obstructed = &Occ;
    if (Overridden || Occ.Kind == OccurrenceKind::Quoted)
      continue;
    if (Occ.Kind == OccurrenceKind::Dependent || Occ.Kind == OccurrenceKind::Unknown)
      Meant.Unknown = &Occ;
    else if (Occ.Kind == OccurrenceKind::Legacy && !Copies.isOwnCopy(Seen))
      Meant.Legacy.push_back(Seen);
    else if (Occ.Kind == OccurrenceKind::Legacy && Copies.isAliasOfCheck(Seen))
      Alias = &Occ;
    else
      Meant.Other = &Occ;
  }
  // A unit with the alias needs no edit, and can take the one that others need.
  if (Meant.Legacy.empty() && !Meant.Other)
    Meant.Other = Alias;
  return Meant;
}

std::optional<Reason> reasonInEvidence(const Rule &R, const Meanings &Meant) {
  const Occurrence &First = Meant.first();
  if (Meant.Other)
    return Reason{Reason::Ambiguous,
                  "the same text means " + describe(First) + " and also " + describe(*Meant.Other)};
  for (UnitOccurrence Seen : Meant.Legacy)
    if (Seen.Occ->Rule != First.Rule)
      return Reason{Reason::Ambiguous,
                    "the same text needs both " + First.Rule + " and " + Seen.Occ->Rule};
  if (!R.edits())
    return Reason{Reason::OnlyAdvice, R.Advice};
  for (UnitOccurrence Seen : Meant.Legacy)
    if (Seen.From->TU.IsOutdatedC)
      return Reason{Reason::NoSafeEdit,
                    displayPath(Seen.From->TU.Main->Path) +
                        " is C, and has to become C++ before it can use the new names"};
  if (Meant.Obstructed)
    return Reason{Reason::NoSafeEdit, Meant.Obstructed->Obstacle};
  for (const Occurrence *Quoted : Meant.Quoted)
    if (!llvm::is_contained(Quoted->MessageFor, R.Parent->Name))
      return Reason{Reason::NoSafeEdit, Quoted->Obstacle};
  if (llvm::any_of(Meant.Legacy,
                   [&](UnitOccurrence Seen) { return Seen.Occ->Edits != First.Edits; }))
    return Reason{Reason::Ambiguous, "the expansions of this macro need different edits"};
  return std::nullopt;
}

} // namespace tensorlift::codemod
