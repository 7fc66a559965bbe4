#include "verify/Trial.h"

#include "support/Text.h"

#include <set>

namespace tensorlift::codemod {

Trial::Trial(ArrayRef<const Finding *> Accepted, const Project &P) : P(P), Accepted(Accepted) {
  for (Rewrite &R : applyEdits(Accepted)) {
    Edited.try_emplace(R.File, R.File->Path, R.Text, R.File->Stands);
    for (const Rewrite::NewName &Name : R.NewNames) {
      Probes.push_back(
          {R.File->Path, Name.Offset, Name.MustReach, Name.Owner->Matched->RenameDeclaration});
      ProbeOwners.push_back(Name.Owner);
    }
    const SourceFile *File = R.File;
    Rewrites.emplace(File, std::move(R));
  }
}

const Rewrite *Trial::rewriteOf(StringRef Path) const {
  auto It = Rewrites.find(&P.file(Path));
  return It == Rewrites.end() ? nullptr : &It->second;
}

std::vector<const Finding *> Trial::findingsSeenBy(const Parse &Original) const {
  std::vector<const Finding *> Seen;
  for (const FileEvidence &File : Original.Seen.Files)
    llvm::append_range(
        Seen, std::ranges::equal_range(Accepted, &P.file(File.Path), ByPath(), &Finding::File));
  return Seen;
}

ParseJob Trial::jobFor(const Parse &Original, bool LegacyLayer) const {
  // Skipped library bodies would hide a lost declaration, or an error in a newly used template.
  bool Full = Original.Seen.Full || llvm::any_of(findingsSeenBy(Original), [&](const Finding *F) {
                return !F->Matched->Exact || Rewrites.at(F->File).ChangesIncludes;
              });
  return {&Original.Parsed, Full, LegacyLayer, &Edited, Probes, Original.Seen.Files};
}

std::pair<const SourceFile *, unsigned> Trial::originOf(const Place &At) const {
  const Rewrite *R = rewriteOf(At.Path);
  return {&P.file(At.Path), R ? R->originalOffset(At.Offset) : At.Offset};
}

std::vector<const Problem *> Trial::newErrors(const Evidence &After, const Evidence &Before) const {
  // Messages quote names and columns shift, so an error is known by its kind and original line.
  auto KeyOf = [&](const Problem &E, bool InEditedText) {
    if (E.Trail.empty())
      return std::tuple(E.Id, E.Where, 0U);
    const Place &At = E.Trail.front();
    const SourceFile &File = P.file(At.Path);
    return std::tuple(E.Id, File.Path,
                      File.position(InEditedText ? originOf(At).second : At.Offset).Line);
  };
  std::multiset<std::tuple<unsigned, std::string, unsigned>> Known;
  for (const Problem &E : Before.Problems)
    Known.insert(KeyOf(E, false));
  std::vector<const Problem *> New;
  for (const Problem &E : After.Problems)
    if (!Known.extract(KeyOf(E, true)))
      New.push_back(&E);
  return New;
}

void Trial::blameCaptures(const Evidence &After, Blame &Verdicts) const {
  for (const ProbeOutcome &Outcome : After.Probes)
    if (!Outcome.Objection.empty())
      Verdicts.try_emplace(ProbeOwners[Outcome.Index], Outcome.Objection);
}

void Trial::blameUnreached(const Evidence &After, const Parse &Original, Blame &Verdicts) const {
  std::vector<bool> Reached(Probes.size());
  for (const ProbeOutcome &Outcome : After.Probes)
    Reached[Outcome.Index] = true;
  for (auto [Index, Owner] : llvm::enumerate(ProbeOwners))
    if (!Reached[Index] && llvm::is_contained(Owner->Witnesses, &Original))
      Verdicts.try_emplace(Owner, "the new name would not reach '" + Probes[Index].MustReach + "'");
}

const Finding *Trial::suspectFor(const Problem &Error) const {
  for (const Place &At : Error.Trail) {
    const Rewrite *R = rewriteOf(At.Path);
    if (!R)
      continue;
    size_t Begin = lineBegin(R->Text, At.Offset), End = lineEnd(R->Text, At.Offset);
    const Finding *Nearest = nullptr;
    unsigned Shortest = -1U;
    auto Consider = [&](ByteRange Edit, const Finding *Owner) {
      unsigned Distance = std::max(Edit.Begin, At.Offset) - std::min(Edit.End, At.Offset);
      if (Edit.End >= Begin && Edit.Begin < End && Distance < Shortest) {
        Shortest = Distance;
        Nearest = Owner;
      }
    };
    for (const Rewrite::NewName &Name : R->NewNames)
      Consider({Name.Offset, Name.Offset}, Name.Owner);
    for (const Rewrite::Change &C : R->Changes)
      Consider(C.New, C.Owner);
    if (Nearest)
      return Nearest;
  }
  return nullptr;
}

} // namespace tensorlift::codemod
