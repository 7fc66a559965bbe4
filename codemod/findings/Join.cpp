#include "findings/Join.h"

#include "findings/OwnCopies.h"
#include "findings/Unseen.h"
#include "support/Files.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <set>

namespace tensorlift::codemod {
namespace {

using Group = std::vector<const Finding *>;

bool movesDeclaration(const Rule &R) { return R.renamesDeclaration() || R.action<ReplaceHeader>(); }

/// The findings that change together, and each of the others by itself.
std::vector<Group> groupFindings(ArrayRef<Finding> Findings) {
  // The rules whose old type is an argument of an explicit instantiation or specialization.
  llvm::SmallPtrSet<const Rule *, 4> Deducible;
  for (const Finding &F : Findings)
    if (llvm::is_contained(F.Retyped, Symbol()))
      Deducible.insert(F.Matched);
  // The calls of a virtual method are tied to each other only by an override that they may reach.
  llvm::SmallPtrSet<const Rule *, 4> Dispatched, Overridden;
  for (const Finding &F : Findings) {
    if (F.JoinsAllUses)
      Dispatched.insert(F.Matched);
    if (!F.Redeclarations.empty())
      Overridden.insert(F.Matched);
  }
  auto IsTiedToRule = [&](const Finding &F) {
    return F.JoinsAllUses ? movesDeclaration(*F.Matched) || Overridden.contains(F.Matched)
                          : !F.Redeclarations.empty() && Dispatched.contains(F.Matched);
  };

  llvm::IntEqClasses Classes(Findings.size());
  llvm::StringMap<unsigned> FirstWithKey;
  for (unsigned I = 0; I != Findings.size(); ++I) {
    auto Join = [&](StringRef Key) {
      Classes.join(I, FirstWithKey.try_emplace(Key, I).first->second);
    };
    llvm::for_each(Findings[I].Redeclarations, Join);
    if (IsTiedToRule(Findings[I]) ||
        (Deducible.contains(Findings[I].Matched) && !Findings[I].Witnesses.empty()))
      Join(Findings[I].Matched->Id);
    for (const Symbol &S : Findings[I].Retyped)
      if (!S.Usr.empty())
        Join(S.Usr);
    if (!Findings[I].Group.empty())
      Join(Findings[I].Group);
  }
  Classes.compress();
  std::vector<Group> Groups(Classes.getNumClasses());
  for (auto [I, F] : llvm::enumerate(Findings))
    Groups[Classes[I]].push_back(&F);
  return Groups;
}

class Joiner {
public:
  Joiner(ArrayRef<Finding> Findings, const Project &P, const ParseList &Parses)
      : Findings(Findings), P(P), Unseen(Findings, P, Parses) {}

  Fix join(const Group &Members) {
    Fix Whole;
    std::vector<const Rule *> Everywhere, Redeclared;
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
      if (F->JoinsAllUses && movesDeclaration(*F->Matched))
        appendUnique(Everywhere, F->Matched);
      if (F->JoinsAllUses || !F->Redeclarations.empty())
        appendUnique(Redeclared, F->Matched);
      for (const Symbol &S : F->Retyped)
        if (!S.Name.empty() && Declared.emplace(S.Name, F->Matched->Id).second)
          for (const Use &Other : Unseen.of(S.Name, *F->Matched))
            Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
      requireRemovalOfUses(*F, Whole);
      requireUsersOfHeader(*F, Whole);
    }
    for (const Rule *R : Redeclared)
      for (const Use &Other : unknownUses(*R))
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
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

  /// Where the old name is spelled and no parse has given it a meaning.
  ArrayRef<Use> unknownUses(const Rule &R) {
    auto [It, IsNew] = Unknown.try_emplace(&R);
    std::vector<Use> &Uses = It->second;
    if (!IsNew)
      return Uses;
    Uses = Unseen.inUnreadFiles(R);
    // The library keeps the old name for as long as it likes, unless its declaration is renamed.
    if (!Uses.empty() && R.matchesMember() && !R.renamesDeclaration()) {
      Strings Library = findLibraryFolders(R, P);
      std::erase_if(Uses, [&](const Use &At) { return isUnderAny(At.File->Path, Library); });
    }
    llvm::copy_if(Findings, std::back_inserter(Uses), [&](const Finding &Other) {
      return Other.is(Status::Unresolved) && Other.OldSpelling == R.trigger();
    });
    return Uses;
  }

  void requireAllUses(const Rule &R, Fix &Whole) const {
    for (const Finding &Other : Findings)
      if (Other.Matched == &R && !Other.JoinsAllUses && !Other.is(Status::Unresolved))
        Whole.Prerequisites.push_back({Prerequisite::ChangesTogether, Other});
  }

  void requireRemovalOfUses(const Finding &F, Fix &Whole) const {
    for (const Place &At : F.VariableUses) {
      const SourceFile &File = P.file(At.Path);
      ArrayRef<Finding> InFile = findingsIn(Findings, File);
      const Finding *Remover = llvm::find_if(InFile, [&](const Finding &Other) {
        return Other.Proposed && Other.Proposed->Uses.front().removes(At.Offset);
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
  std::map<const Rule *, std::vector<Use>> Unknown;
};

} // namespace

std::vector<Finding> joinFixes(std::vector<Finding> Findings, const Project &P,
                               const ParseList &Parses) {
  // Each fix is made from the separate ones, so none can be replaced before all are made.
  std::vector<std::shared_ptr<const Fix>> Joined(Findings.size());
  Joiner Join(Findings, P, Parses);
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
