#include "verify/Trial.h"

#include "support/Files.h"
#include "support/Text.h"

#include <set>

namespace tensorlift::codemod {

static Strings supersededBy(ArrayRef<const Fix *> Accepted) {
  std::set<StringRef> Names;
  for (const Fix *Whole : Accepted)
    for (const UseEdits &Part : Whole->Uses)
      if (!Part.Superseded.empty())
        Names.insert(Part.Superseded);
  return {Names.begin(), Names.end()};
}

bool renamesVisibleDeclaration(const Fix *Whole) {
  const Rule &R = *Whole->Uses.front().Matched;
  return R.renamesDeclaration() && R.matcher<DeclMatcher>();
}

Trial::Trial(ArrayRef<const Fix *> Accepted, const Project &P, VerifyOptions Options)
    : P(P), Options(Options), Accepted(Accepted), Compare(supersededBy(Accepted)) {
  ToCheck.Structure = llvm::all_of(Accepted, renamesVisibleDeclaration);
  for (auto [Index, Whole] : llvm::enumerate(Accepted)) {
    for (const UseEdits &At : Whole->Uses) {
      ToCheck.Referents |= At.AffectsOtherCode;
      FixesByFile[At.File].push_back(Index);
      if (!At.Matched->Exact)
        Inexact.insert(At.File);
    }
    for (const FileOperation &Operation : Whole->Operations)
      FixesByFile[Operation.File].push_back(Index);
  }
  for (Rewrite &R : applyFixes(Accepted)) {
    if (R.ChangesIncludes || !R.isInPlace())
      Inexact.insert(R.File);
    if (R.File && !R.isInPlace())
      Edited.Removed.push_back(R.File->Path);
    if (R.Path.empty())
      continue;
    if (R.File)
      Edited.Changed.try_emplace(R.File, R.Path, R.Text, R.File->Owner);
    if (!R.isInPlace())
      Edited.Created[R.Path] = R.Text;
    for (const Rewrite::NewName &Name : R.NewNames) {
      ToCheck.References.push_back({R.Path, Name.Offset, Name.MustReach,
                                    Name.Owner->Matched->renamesDeclaration(),
                                    Options.RefusesDeprecated});
      ReferenceOwners.push_back(Name.Owner);
    }
    for (const auto &[Part, New] : R.NewExtents)
      ToCheck.Sites.push_back(
          {R.Path, Part->Offset, Part->Replaced.Kind, New.Wholes, New.Operands});
    std::string Path = R.Path;
    Rewrites.try_emplace(Path, std::move(R));
  }
}

const Rewrite *Trial::rewriteOf(StringRef NewPath) const {
  auto It = Rewrites.find(P.file(NewPath).Path);
  return It == Rewrites.end() ? nullptr : &It->second;
}

Fixes Trial::fixesSeenBy(const Parse &Original) const {
  std::vector<size_t> Indices;
  for (const FileEvidence &File : Original.Result.Files)
    if (auto It = FixesByFile.find(&P.file(File.Path)); It != FixesByFile.end())
      llvm::append_range(Indices, It->second);
  sortUnique(Indices);
  Fixes Relevant;
  for (size_t Index : Indices)
    Relevant.push_back(Accepted[Index]);
  return Relevant;
}

ParseJob Trial::jobFor(const Parse &Original, std::vector<const Target *> WithoutShim) {
  // Skipped library bodies would hide a lost declaration, or an error in a newly used template.
  auto IsInexact = [&](const FileEvidence &File) { return Inexact.contains(&P.file(File.Path)); };
  bool Full = Original.Result.Full || ToCheck.Structure ||
              (!Options.Quick && llvm::any_of(Original.Result.Files, IsInexact));
  Unit U = Original.TU;
  if (auto It = Edited.Changed.find(U.Main);
      It != Edited.Changed.end() && It->second.Path != U.Main->Path) {
    U.Main = &It->second;
    U.Lang = sourceLanguage(U.Main->Path).value_or(U.Lang);
  }
  // The edited text has to do without what the fixes add to it, and without a shim that is left
  // out.
  Fixes Relevant = U.SuppliedHeaders.empty() ? Fixes() : fixesSeenBy(Original);
  std::erase_if(U.SuppliedHeaders, [&](const std::string &Header) {
    auto IsAdded = [&](const UseEdits &Part) { return llvm::is_contained(Part.Includes, Header); };
    return llvm::any_of(Relevant,
                        [&](const Fix *Whole) { return llvm::any_of(Whole->Uses, IsAdded); }) ||
           llvm::any_of(WithoutShim, [&](const Target *T) {
             return !findIn(T->Compat.LastDirs, Header).empty();
           });
  });
  const Unit *TU = &Original.TU;
  if (U.Main != TU->Main || U.SuppliedHeaders != TU->SuppliedHeaders)
    TU = &ChangedUnits.emplace_back(std::move(U));
  return {TU, Full, std::move(WithoutShim), &Edited, &ToCheck, Original.Result.Files};
}

std::pair<const SourceFile *, unsigned> Trial::originOf(const Place &At) const {
  if (const Rewrite *R = rewriteOf(At.Path))
    return {R->File, R->originalOffset(At.Offset)};
  return {&P.file(At.Path), At.Offset};
}

std::vector<const Diagnostic *> Trial::newErrors(const Evidence &After,
                                                 const Evidence &Before) const {
  // Messages quote names and columns shift, so an error is known by its kind and original line.
  auto KeyOf = [&](const Diagnostic &E, bool InEditedText) {
    std::pair<const SourceFile *, unsigned> At;
    if (!E.Trail.empty())
      At = InEditedText ? originOf(E.Trail.front())
                        : std::pair(&P.file(E.Trail.front().Path), E.Trail.front().Offset);
    return At.first ? std::tuple(E.Id, At.first->Path, At.first->position(At.second).Line)
                    : std::tuple(E.Id, E.Where, 0U);
  };
  std::multiset<std::tuple<unsigned, std::string, unsigned>> Known;
  for (const Diagnostic &E : Before.Diagnostics)
    Known.insert(KeyOf(E, /*InEditedText=*/false));
  std::vector<const Diagnostic *> New;
  for (const Diagnostic &E : After.Diagnostics)
    if (!Known.extract(KeyOf(E, /*InEditedText=*/true)))
      New.push_back(&E);
  return New;
}

Objections Trial::findCaptures(const Evidence &After) const {
  Objections Raised;
  for (const CheckedReference &Checked : After.References)
    if (!Checked.Objection.empty())
      Raised.push_back(
          {*ReferenceOwners[Checked.Index], {Reason::FailedVerification, Checked.Objection}});
  return Raised;
}

Objections Trial::findUnreached(const Evidence &After, const Parse &Original,
                                ArrayRef<Finding> Findings) const {
  llvm::DenseSet<unsigned> Reached;
  for (const CheckedReference &Checked : After.References)
    Reached.insert(Checked.Index);
  Objections Raised;
  for (const FileEvidence &File : Original.Result.Files)
    for (const Use *const &Owner :
         std::ranges::equal_range(ReferenceOwners, &P.file(File.Path), ByPath(), &Use::File))
      if (size_t Index = &Owner - ReferenceOwners.data();
          !Reached.contains(Index) &&
          llvm::is_contained(findingAt(Findings, *Owner)->Witnesses, &Original))
        Raised.push_back(
            {*Owner,
             {Reason::FailedVerification,
              "the new name would not reach '" + ToCheck.References[Index].MustReach + "'"}});
  return Raised;
}

const FileEvidence *Trial::originalOf(const FileEvidence &After, const Evidence &Before) const {
  const SourceFile *File = originOf({After.Path}).first;
  if (!File)
    return nullptr;
  auto It = std::ranges::lower_bound(Before.Files, File->Path, {}, &FileEvidence::Path);
  return It != Before.Files.end() && It->Path == File->Path ? &*It : nullptr;
}

Objections Trial::findChangedSites(const Evidence &After, const Evidence &Before) const {
  Objections Raised;
  for (const FileEvidence &New : After.Files) {
    const Rewrite *R = rewriteOf(New.Path);
    const FileEvidence *Old = R ? originalOf(New, Before) : nullptr;
    if (!Old)
      continue;
    for (const UseEdits *Part : llvm::make_first_range(R->NewExtents))
      if (std::string Why = Compare.findDifference(*Part->Matched, Old->sitesAt(Part->Offset),
                                                   New.sitesAt(Part->Offset));
          !Why.empty())
        Raised.push_back({*Part, {Reason::FailedVerification, std::move(Why)}});
  }
  return Raised;
}

std::map<Place, std::string> Trial::findChangedReferents(const Evidence &After,
                                                         const Evidence &Before) const {
  std::map<Place, std::string> Changed;
  for (const FileEvidence &New : After.Files) {
    const FileEvidence *Old = New.Referents.empty() ? nullptr : originalOf(New, Before);
    if (!Old)
      continue;
    for (Referent Now : New.Referents) {
      Now.Offset = originOf({New.Path, Now.Offset}).second;
      if (!Now.DeclaredIn.empty())
        if (auto [File, Offset] = originOf({Now.DeclaredIn, Now.DeclaredAt}); File)
          std::tie(Now.DeclaredIn, Now.DeclaredAt) = std::pair(File->Path, Offset);
      auto Then = std::ranges::equal_range(Old->Referents, Now.Offset, {}, &Referent::Offset);
      if (!Then.empty() &&
          llvm::none_of(Then, [&](const Referent &Was) { return Compare.isSame(Was, Now); }))
        Changed[{Old->Path, Now.Offset}] =
            "the code at " + P.file(Old->Path).place(Now.Offset) + " would come to use " +
            (Now.Description == Then.front().Description
                 ? "another overload of '" + Now.Description + "'"
                 : "'" + Now.Description + "' in place of '" + Then.front().Description + "'");
    }
  }
  return Changed;
}

const Use *Trial::suspectFor(const Diagnostic &Error) const {
  for (const Place &At : Error.Trail) {
    const Rewrite *R = rewriteOf(At.Path);
    if (!R)
      continue;
    size_t Begin = lineBegin(R->Text, At.Offset), End = lineEnd(R->Text, At.Offset);
    const Use *Nearest = nullptr;
    unsigned Shortest = -1U;
    auto Consider = [&](ByteRange Edit, const Use *Owner) {
      unsigned Distance = std::max(Edit.Begin, At.Offset) - std::min(Edit.End, At.Offset);
      if (Owner && Edit.End >= Begin && Edit.Begin < End && Distance < Shortest) {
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
