#include "findings/Join.h"

#include "source/Scopes.h"

#include "llvm/ADT/IntEqClasses.h"

namespace tensorlift::codemod {
namespace {

using Group = std::vector<const Finding *>;

/// The findings that change together, and each of the others by itself.
std::vector<Group> groupFindings(ArrayRef<Finding> Findings) {
  llvm::IntEqClasses Classes(Findings.size());
  llvm::StringMap<unsigned> FirstWithKey;
  for (unsigned I = 0; I != Findings.size(); ++I) {
    auto Join = [&](StringRef Key) {
      Classes.join(I, FirstWithKey.try_emplace(Key, I).first->second);
    };
    if (Findings[I].JoinsAllUses)
      Join(Findings[I].Matched->Id);
    for (const Symbol &S : Findings[I].Retyped)
      Join(S.Usr);
  }
  Classes.compress();
  std::vector<Group> Groups(Classes.getNumClasses());
  for (auto [I, F] : llvm::enumerate(Findings))
    Groups[Classes[I]].push_back(&F);
  return Groups;
}

bool removes(const UseEdits &Part, unsigned Offset) {
  auto Covers = [&](unsigned Begin, unsigned Length) {
    return Begin <= Offset && Offset < Begin + Length;
  };
  bool Cut = false, Copied = false;
  for (const Edit &E : Part.Edits) {
    Cut |= Covers(E.Offset, E.Length);
    for (const Piece &P : E.Pieces)
      Copied |= Covers(P.CopyOffset, P.CopyLength);
  }
  return Cut && !Copied;
}

class Joiner {
public:
  Joiner(ArrayRef<Finding> Findings, const Project &P) : Findings(Findings), P(P) {
    for (const Finding &F : Findings)
      if (F.is(Status::Unresolved))
        Unresolved.push_back(&F);
  }

  Fix join(const Group &Members) {
    Fix Whole;
    std::vector<const Rule *> Everywhere;
    for (const Finding *F : Members) {
      if (Members.size() > 1)
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, *F});
      if (!F->Proposed)
        continue;
      llvm::append_range(Whole.Uses, F->Proposed->Uses);
      for (const FileOperation &Operation : F->Proposed->Operations)
        appendUnique(Whole.Operations, Operation);
      if (F->JoinsAllUses)
        appendUnique(Everywhere, F->Matched);
      requireUnresolvedDeclarations(*F, Whole);
      requireRemovalOfUses(*F, Whole);
      requireUsersOfHeader(*F, Whole);
    }
    for (const Rule *R : Everywhere)
      requireAllUses(*R, Whole);
    return Whole;
  }

private:
  void requireAllUses(const Rule &R, Fix &Whole) const {
    for (const Finding &Other : Findings)
      if (Other.is(Status::Unresolved) ? Other.OldSpelling == R.trigger()
                                       : Other.Matched == &R && !Other.JoinsAllUses)
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
  }

  /// A branch that no parse entered may declare the function too.
  void requireUnresolvedDeclarations(const Finding &F, Fix &Whole) {
    for (const Symbol &S : F.Retyped)
      for (const Finding *Other : Unresolved)
        if (Other->OldSpelling == F.Matched->trigger() &&
            lastComponent(Around.at(*Other->File, Other->Offset)) == S.Name)
          Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, *Other});
  }

  void requireRemovalOfUses(const Finding &F, Fix &Whole) const {
    for (const Place &At : F.VariableUses) {
      const SourceFile &File = P.file(At.Path);
      auto InFile = std::ranges::equal_range(Findings, &File, ByPath(), &Use::File);
      auto Remover = llvm::find_if(InFile, [&](const Finding &Other) {
        return Other.Proposed && removes(Other.Proposed->Uses.front(), At.Offset);
      });
      // A use that has no finding can never be met.
      Whole.Prerequisites.push_back(
          {Prerequisite::ReadsVariable,
           Remover == InFile.end() ? Use{&File, At.Offset, 0, F.Matched} : Use(*Remover)});
    }
  }

  void requireUsersOfHeader(const Finding &F, Fix &Whole) const {
    if (const auto *A = F.Matched->action<ReplaceHeader>(); !A || !A->IsLast)
      return;
    for (const Finding &Other : Findings)
      if (Other.Matched->Parent == F.Matched->Parent && !Other.Matched->matcher<HeaderMatcher>() &&
          std::ranges::find_first_of(F.Witnesses, Other.Witnesses) != F.Witnesses.end())
        Whole.Prerequisites.push_back({Prerequisite::NeedsHeader, Other});
  }

  ArrayRef<Finding> Findings;
  const Project &P;
  Group Unresolved;
  Scopes Around;
};

} // namespace

std::vector<Finding> joinFixes(std::vector<Finding> Findings, const Project &P) {
  // Each fix is made from the separate ones, so none can be replaced before all are made.
  std::vector<std::shared_ptr<const Fix>> Joined(Findings.size());
  Joiner Join(Findings, P);
  for (const Group &Members : groupFindings(Findings)) {
    auto Whole = std::make_shared<const Fix>(Join.join(Members));
    for (const Finding *F : Members)
      if (F->Proposed)
        Joined[F - Findings.data()] = Whole;
  }
  for (auto [F, Whole] : llvm::zip_equal(Findings, Joined))
    F.Proposed = std::move(Whole);
  return Findings;
}

} // namespace tensorlift::codemod
