#include "findings/Join.h"

#include "findings/Unseen.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <set>

namespace tensorlift::codemod {
namespace {

using Group = std::vector<const Finding *>;

/// The findings that change together, and each of the others by itself.
std::vector<Group> groupFindings(ArrayRef<Finding> Findings) {
  // The rules whose old type is an argument of an explicit instantiation or specialization.
  llvm::SmallPtrSet<const Rule *, 4> Deducible;
  for (const Finding &F : Findings)
    if (llvm::is_contained(F.Retyped, Symbol()))
      Deducible.insert(F.Matched);

  llvm::IntEqClasses Classes(Findings.size());
  llvm::StringMap<unsigned> FirstWithKey;
  for (unsigned I = 0; I != Findings.size(); ++I) {
    auto Join = [&](StringRef Key) {
      Classes.join(I, FirstWithKey.try_emplace(Key, I).first->second);
    };
    if (Findings[I].JoinsAllUses ||
        (Deducible.contains(Findings[I].Matched) && !Findings[I].Witnesses.empty()))
      Join(Findings[I].Matched->Id);
    for (const Symbol &S : Findings[I].Retyped)
      if (!S.Usr.empty())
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
  Joiner(ArrayRef<Finding> Findings, const Project &P)
      : Findings(Findings), P(P), Unseen(Findings, P) {}

  Fix join(const Group &Members) {
    Fix Whole;
    std::vector<const Rule *> Everywhere;
    std::set<std::pair<StringRef, StringRef>> Declared;
    for (const Finding *F : Members) {
      if (Members.size() > 1)
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, *F});
      if (!F->Proposed)
        continue;
      llvm::append_range(Whole.Uses, F->Proposed->Uses);
      for (const FileOperation &Operation : F->Proposed->Operations)
        if (!llvm::is_contained(Whole.Operations, Operation))
          addOperation(Operation, *F->Matched, Whole);
      if (F->JoinsAllUses)
        appendUnique(Everywhere, F->Matched);
      for (const Symbol &S : F->Retyped)
        if (!S.Name.empty() && Declared.emplace(S.Name, F->Matched->Id).second)
          for (const Use &Other : Unseen.of(S.Name, *F->Matched))
            Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
      requireRemovalOfUses(*F, Whole);
      requireUsersOfHeader(*F, Whole);
    }
    for (const Rule *R : Everywhere)
      requireAllUses(*R, Whole);
    return Whole;
  }

private:
  void addOperation(const FileOperation &Operation, const Rule &R, Fix &Whole) const {
    Whole.Operations.push_back(Operation);
    if (Operation.File)
      for (const Use &Other : findMentions(*Operation.File, R, P))
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
  }

  void requireAllUses(const Rule &R, Fix &Whole) const {
    for (const Finding &Other : Findings)
      if (Other.is(Status::Unresolved) ? Other.OldSpelling == R.trigger()
                                       : Other.Matched == &R && !Other.JoinsAllUses)
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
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
  UnseenDeclarations Unseen;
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
