#include "driver/Passes.h"

#include "edits/Compose.h"
#include "findings/BuildScripts.h"
#include "findings/Python.h"
#include "source/Places.h"
#include "support/Text.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// The rewrites of a pass, by the files that they start from.
class RewriteIndex {
public:
  RewriteIndex(ArrayRef<Rewrite> Rewrites, const Project &P) : All(Rewrites), P(P) {
    for (const Rewrite &R : Rewrites)
      ByFile[R.File] = &R;
  }

  ArrayRef<Rewrite> all() const { return All; }
  const Rewrite *of(const SourceFile &File) const { return ByFile.lookup(&File); }

  bool changesLineAt(const SourceFile &File, unsigned Offset) const {
    const Rewrite *R = of(File);
    if (!R)
      return false;
    size_t Begin = lineBegin(File.Text, Offset);
    auto Next = llvm::partition_point(R->Changes,
                                      [&](const Rewrite::Change &C) { return C.Old.End < Begin; });
    return Next != R->Changes.end() && Next->Old.Begin < lineEnd(File.Text, Offset);
  }

  bool changesLineOf(const Diagnostic &Error) const {
    return llvm::any_of(Error.Trail,
                        [&](const Place &At) { return changesLineAt(P.file(At.Path), At.Offset); });
  }

  bool changesTextOf(const Parse &Parsed) const {
    return llvm::any_of(Parsed.Result.Files,
                        [&](const FileEvidence &File) { return of(P.file(File.Path)); });
  }

private:
  ArrayRef<Rewrite> All;
  const Project &P;
  llvm::DenseMap<const SourceFile *, const Rewrite *> ByFile;
};

/// Whether other code is why the use stays, and that code may be among the changes.
bool mayBeUnblocked(const Finding &F, const RewriteIndex &Changes) {
  if (F.isFixable())
    return false;
  switch (F.reason()->Kind) {
  case Reason::NotExpanded:
    return Changes.changesLineAt(*F.File, F.Offset);
  case Reason::Ambiguous:
  case Reason::NoSafeEdit:
  case Reason::ChangesHandler:
  case Reason::Overlap:
  case Reason::FailedVerification:
    return Changes.of(*F.File) || llvm::any_of(F.Witnesses, [&](const Parse *Witness) {
             return Changes.changesTextOf(*Witness);
           });
  default:
    return false;
  }
}

/// Whether the parse has errors that verification did not look at, and the changes may remove.
bool mayBeMended(const Parse &Parsed, const RewriteIndex &Changes) {
  auto IsChanged = [&](const Diagnostic &Error) { return Changes.changesLineOf(Error); };
  return (Parsed.TooOld && IsChanged(*Parsed.TooOld)) ||
         (Parsed.Discarded && llvm::any_of(Parsed.Result.Diagnostics, IsChanged));
}

/// Scripts need no parse, so it costs little to ask.
bool hasFixableScripts(const Project &P, const Toolchain &Tools, const RuleSet &Rules) {
  auto IsWanted = [&](const Finding &F) { return F.isFixable() && Rules.isSelected(*F.Matched); };
  return llvm::any_of(findInBuildScripts(P, {}, Tools, Rules), IsWanted) ||
         llvm::any_of(findInPython(P, Tools, Rules), IsWanted);
}

bool mayFindMore(const Pass &Done, const Project &P) {
  const RewriteIndex Changes(Done.Rewrites, P);
  return Done.RemovesErrors ||
         llvm::any_of(Done.Outcome.Findings,
                      [&](const Finding &F) { return mayBeUnblocked(F, Changes); }) ||
         llvm::any_of(Done.Parsed->Parses,
                      [&](const Parse &Parsed) { return mayBeMended(Parsed, Changes); });
}

/// Whether a fix waits for sources to be renamed. A pass can read those at their old paths, unless
/// a header has moved too.
bool canGoOnAtOldPaths(const Pass &Done) {
  auto Waits = [](const Finding &F) {
    return F.reason() && F.reason()->Kind == Reason::AwaitsPort;
  };
  return llvm::any_of(Done.Outcome.Findings, Waits) &&
         llvm::all_of(Done.Rewrites, [](const Rewrite &R) {
           return !R.File || R.isInPlace() || sourceLanguage(R.Path);
         });
}

/// The change that has written the byte at `Offset` of the new text, or null.
const Rewrite::Change *changeAt(const Rewrite &R, unsigned Offset) {
  auto It = llvm::partition_point(R.Changes,
                                  [&](const Rewrite::Change &C) { return C.New.End <= Offset; });
  return It != R.Changes.end() && It->New.contains(Offset) ? &*It : nullptr;
}

/// `Text`, with the places that it names in edited files moved back to the files as they were.
std::string withEarlierPlaces(std::string Text, ArrayRef<Rewrite> Rewrites) {
  for (const Rewrite &R : Rewrites)
    Text = mapPlaces(Text, R.Path, R.Text, *R.File,
                     [&](unsigned Offset) { return R.originalOffset(Offset); });
  return Text;
}

/// Brings the findings of a pass back to the text that the pass before it read.
class FindingMerger {
public:
  FindingMerger(ArrayRef<Finding> Earlier, const RewriteIndex &Changes, const Project &P)
      : Earlier(Earlier), Changes(Changes), P(P) {}

  /// What the earlier pass has fixed, and all that the later one says.
  std::vector<Finding> merge(ArrayRef<Finding> Later) && {
    // Only a pass that edits a unit tries it without the shim.
    for (const Finding &F : Earlier)
      if (F.isFixable() || F.reason()->Kind == Reason::NeedsShim)
        Merged.push_back(F);
    for (const Finding &F : Later)
      add(F);
    sortFindings(Merged);
    // An operand that a fix has repeated still holds one use.
    auto Repeated = std::ranges::unique(Merged, [](const Finding &A, const Finding &B) {
      return A.key() == B.key() && A.OldSpelling == B.OldSpelling && A.status() == B.status();
    });
    Merged.erase(Repeated.begin(), Repeated.end());
    return std::move(Merged);
  }

private:
  void add(Finding F) {
    StringRef Name = StringRef(F.File->Text).substr(F.Offset, F.Length);
    F.File = &P.file(F.File->Path);
    if (const Rewrite *R = Changes.of(*F.File)) {
      const Rewrite::Change *C = changeAt(*R, F.Offset);
      const Finding *Moved = C ? claimMoved(*R, *C, Name) : nullptr;
      // The user has never seen this text, and need only hear of it if there is something to do.
      if (C && !Moved && !F.isFixable() && !F.needsWork())
        return;
      F.Offset = Moved ? Moved->Offset : R->originalOffset(F.Offset);
      if (C && !Moved)
        F.Length = C->Old.End - C->Old.Begin;
      F.Length = std::min<size_t>(F.Length, F.File->Text.size() - F.Offset);
    }
    if (F.reasonText().contains(':'))
      F.rewordReason(withEarlierPlaces(F.reasonText().str(), Changes.all()));
    // The earlier wording gives its places in the text that the report shows.
    if (const Finding *Same = findingAt(Earlier, F);
        Same && Same->OldSpelling == F.OldSpelling && Same->reason() && F.reason() &&
        Same->reason()->Kind == F.reason()->Kind && !Same->MayBeHidden &&
        Same->MustBeResolved == F.MustBeResolved)
      F = *Same;
    Merged.push_back(std::move(F));
  }

  /// The use of this name in an operand that the change has copied. Null if the name is new.
  const Finding *claimMoved(const Rewrite &R, const Rewrite::Change &C, StringRef Name) {
    const Finding *Last = nullptr;
    for (const Rewrite::Change &Cut : R.Changes) {
      if (Cut.Owner != C.Owner)
        continue;
      ArrayRef<Finding> InFile = findingsIn(Earlier, *R.File);
      for (const Finding *F = std::ranges::lower_bound(InFile, Cut.Old.Begin, {}, &Use::Offset);
           F != InFile.end() && F->Offset < Cut.Old.End; ++F)
        if (!F->isFixable() && R.oldText().substr(F->Offset, F->Length) == Name) {
          if (Claimed.insert(F).second)
            return F;
          Last = F;
        }
    }
    return Last;
  }

  ArrayRef<Finding> Earlier;
  const RewriteIndex &Changes;
  const Project &P;
  std::set<const Finding *> Claimed;
  std::vector<Finding> Merged;
};

} // namespace

Error runFurtherPasses(Pass &Done, const Project &P, const Toolchain &Tools, const RuleSet &Rules,
                       unsigned Limit, PassRunner RunPass) {
  if (Limit == 0 || Done.Rewrites.empty())
    return Error::success();
  const bool IsWanted = mayFindMore(Done, P);
  auto MovesFiles = [&] { return !llvm::all_of(Done.Rewrites, std::mem_fn(&Rewrite::isInPlace)); };
  // Includes are resolved on the disk, so files are moved as late as possible.
  if (IsWanted && MovesFiles()) {
    Expected<Pass> InPlace = RunPass(P, /*KeepsPaths=*/true);
    if (!InPlace)
      return InPlace.takeError();
    if (!InPlace->Rewrites.empty())
      Done = std::move(*InPlace);
  }
  const bool HasMoved = MovesFiles();
  if (HasMoved && !canGoOnAtOldPaths(Done))
    return Error::success();

  std::map<const SourceFile *, StringRef> Texts;
  for (const Rewrite &R : Done.Rewrites)
    if (R.File)
      Texts[R.File] = R.Text;
  Done.Edited = std::make_unique<Project>(P.withTexts(Texts));
  auto IsScript = [](const Rewrite &R) { return isBuildScript(R.Path); };
  if (!IsWanted && !HasMoved &&
      !(llvm::any_of(Done.Rewrites, IsScript) && hasFixableScripts(*Done.Edited, Tools, Rules)))
    return Error::success();

  auto RunNext = [&](const Project &Tree, bool KeepsPaths) {
    return RunPass(Tree, KeepsPaths || HasMoved);
  };
  Pass &Next = *(Done.Next = std::make_unique<Pass>());
  if (Error Failed = RunNext(*Done.Edited, /*KeepsPaths=*/false).moveInto(Next))
    return Failed;
  if (Error Failed = runFurtherPasses(Next, *Done.Edited, Tools, Rules, Limit - 1, RunNext))
    return Failed;
  // A source may be misread under its old name.
  if (HasMoved && Next.Outcome.Failures.size() > Done.Outcome.Failures.size())
    return Error::success();
  const RewriteIndex Changes(Done.Rewrites, P);
  Report &Outcome = Done.Outcome;
  Outcome.Findings = FindingMerger(Outcome.Findings, Changes, P).merge(Next.Outcome.Findings);
  Outcome.Failures = std::move(Next.Outcome.Failures);
  Done.BrokenUnits = std::move(Next.BrokenUnits);
  Done.Rewrites = compose(std::move(Done.Rewrites), std::move(Next.Rewrites), P);
  return Error::success();
}

} // namespace tensorlift::codemod
