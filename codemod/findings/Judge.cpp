#include "findings/Judge.h"

#include "findings/BuildScripts.h"
#include "findings/Meanings.h"
#include "findings/OwnCopies.h"
#include "plan/Conditions.h"
#include "plan/EnclosingDefinitions.h"
#include "support/Files.h"

#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

Reason keptForOtherVersions() {
  return {Reason::KeptForOtherVersions, "it is kept for other versions by a guard or a fallback"};
}

/// Renames the project's header at `Path`, which the rule's includes have found.
Expected<FileOperation> renameHeader(const Rule &R, StringRef Path, const Project &P) {
  StringRef Folder = Path;
  if (!Folder.consume_back(("/" + R.subject()).str()) || P.file(Path).Owner != Ownership::Given)
    return failure("the header is not among the files to edit");
  std::string NewPath = realPath(joinPath(Folder, R.action<ReplaceHeader>()->Headers.front()));
  if (P.ownershipOf(NewPath) != Ownership::Given)
    return failure(displayPath(NewPath) + " is not among the files to edit");
  for (StringRef Script : llvm::make_filter_range(P.files(), isBuildScript))
    if (StringRef(P.file(Script).Text).contains(llvm::sys::path::filename(Path)))
      return failure(displayPath(Script) + " names the header too");
  return FileOperation{FileOperation::Rename, &P.file(Path), NewPath};
}

/// Whether the file has defined the rule's macro itself on every way to the use.
bool followsOwnDefinition(const Use &At) {
  const Outline &O = At.File->outline();
  return At.Matched->Parent->External && At.Matched->matcher<MacroMatcher>() &&
         !definesFallback(*At.File, At.Matched->subject()) &&
         llvm::any_of(O.Directives, [&](const Directive &D) {
           return D.Kind == Directive::Define && D.Name == At.Matched->subject() &&
                  D.End < At.Offset && O.dominates(D.InBranch, O.branchAt(At.Offset));
         });
}

class Judge {
public:
  Judge(const OccurrenceIndex &Files, const ParseList &Parses, const Project &P,
        const RuleSet &Rules, const Toolchain &Tools, bool UnsafeFixes)
      : Files(Files), P(P), Rules(Rules), Tools(Tools), UnsafeFixes(UnsafeFixes),
        Unread(Files, Parses, Rules), Copies(Files, P, Rules) {
    for (const Parse &Parsed : Parses) {
      if (Parsed.Discarded || Parsed.Result.isComplete())
        continue;
      for (const SourceFile *File : Parsed.TU.Reaches)
        Incomplete[File].push_back(&Parsed);
      for (const FileEvidence &InFile : Parsed.Result.Files)
        appendUnique(Incomplete[&P.file(InFile.Path)], &Parsed);
    }
  }

  std::vector<Finding> run() && {
    for (const auto &[File, Merged] : Files) {
      for (const auto &[Key, Site] : Merged.Sites)
        judgeSite(*File, Key.first, Key.second, Site);
      for (const Candidate &C : Merged.Unexplained)
        judgeCandidate(*File, Merged, C);
    }
    return std::move(Findings);
  }

private:
  /// A unit that did not parse, and might have given the token another meaning.
  const Parse *incompleteReader(const Use &At, const Meanings &Meant) const {
    auto It = Incomplete.find(At.File);
    if (It == Incomplete.end())
      return nullptr;
    const Rule &R = *At.Matched;
    const auto *Header = R.action<ReplaceHeader>();
    bool InMacro = At.File->outline().directiveAt(At.Offset) && !R.matcher<MacroMatcher>() &&
                   !R.matcher<HeaderMatcher>();
    for (const Parse *Broken : It->second) {
      // A unit that read all its text has seen every expansion of a macro.
      bool MissedText = !Broken->Result.Failure.empty() || Broken->Result.missesHeader();
      // An override of a method that is gone is an error itself, so a clean parse cannot be had.
      const Occurrence &First = Meant.first();
      bool IsJoined =
          First.JoinsAllUses || (!First.Redeclarations.empty() && (!First.Removed || MissedText));
      if (Meant.InSharedTemplate || IsJoined || (InMacro && MissedText) ||
          (Header && Header->IsLast && !Broken->Result.Failure.empty()))
        return Broken;
    }
    return nullptr;
  }

  static bool isDeliberate(const Use &At, bool Active, const RuleSet &Rules) {
    const Directive *Macro = At.File->outline().directiveAt(At.Offset);
    const auto *Name = At.Matched->action<Rename>();
    const auto *Header = At.Matched->action<ReplaceHeader>();
    bool DefinesNewName =
        Macro && Macro->Kind == Directive::Define && Name && Macro->Name == Name->Name;
    bool IsNewHeader = Header && llvm::any_of(Header->Headers, [&](const std::string &New) {
                         return StringRef(At.File->Path).ends_with("/" + New);
                       });
    return DefinesNewName || IsNewHeader || isInVersionGuard(*At.File, At.Offset, Active, Rules);
  }

  bool hasLocalKernelStubs() const {
    if (!HasLocalKernelStubs)
      HasLocalKernelStubs = keepsKernelStubsLocal(P, Tools);
    return *HasLocalKernelStubs;
  }

  /// Why the use is not one to port, whatever its edit would be.
  std::optional<Reason> reasonToLeave(const Use &At, const Occurrence &First) const {
    if (std::optional<Reason> NotOurs = reasonToSkip(*At.File))
      return NotOurs;
    if (isDeliberate(At, /*Active=*/true, Rules))
      return keptForOtherVersions();
    const Rule &R = *At.Matched;
    // The host pass reads the branches for old GPUs too, and makes no code of them.
    if (Tools.Cuda && !First.Removed && !R.edits() &&
        branchForDroppedGpus(*At.File, At.Offset, Tools.Cuda->oldestArchitecture()))
      return keptForOtherVersions();
    if (const auto *M = R.matcher<ConstructMatcher>();
        M && M->Kind == ConstructMatcher::UndefinedKernelTemplate && !hasLocalKernelStubs())
      return Reason{Reason::OutOfReach};
    // Code that still builds has nothing to move to yet; but a user's new name may be misspelt.
    auto Kind =
        R.Parent->Builtin && !First.Removed ? Reason::NothingToMoveTo : Reason::NoReplacement;
    if (std::string Why = Tools.targetOf(R).whyTooNew(R.Since); !Why.empty())
      return Reason{Kind, Why};
    if (First.NewNameIsMissing)
      return Reason{Kind, First.Obstacle};
    return std::nullopt;
  }

  /// Why code that no parse understood may need another edit.
  std::optional<Reason> reasonInUnseenCode(const Use &At, const Meanings &Meant) {
    if (Meant.Unknown)
      return Reason{
          Reason::UnseenUse,
          "the same text has a use whose meaning is not known" +
              (Meant.Unknown->Expansion.empty() ? "" : ", at " + Meant.Unknown->Expansion)};
    if (const Parse *Broken = incompleteReader(At, Meant))
      return Reason{Reason::UnseenUse,
                    displayPath(Broken->TU.Main->Path) +
                        " could not be fully analysed, and may use this code differently"};
    // Only a member depends on what it is applied to; other names mean the same to every user.
    if (!Meant.EnclosingDefinitions.empty() &&
        (Meant.InSharedTemplate || At.Matched->matchesMember() ||
         At.Matched->action<RemoveVariable>()))
      if (const std::string &Where = Unread.useOf(Meant.EnclosingDefinitions, *At.File);
          !Where.empty())
        return Reason{Reason::UnseenUse,
                      "the code at " + Where +
                          " was not compiled here, and may use this differently"};
    return std::nullopt;
  }

  Finding judgeUse(const Use &At, const Meanings &Meant) {
    const Rule &R = *At.Matched;
    std::optional<Reason> Why = reasonToLeave(At, Meant.first());
    if (!Why)
      Why = reasonInEvidence(R, Meant);
    if (!Why)
      Why = reasonInUnseenCode(At, Meant);
    for (UnitOccurrence Seen : Meant.Legacy)
      if (std::string Rival = Why ? "" : Copies.findRivalMacro(Seen); !Rival.empty())
        Why = Reason{Reason::Ambiguous, std::move(Rival)};
    if (Why)
      return {At, std::move(*Why)};
    if (R.Unsafe && !UnsafeFixes)
      return {At, Reason{Reason::NeedsUnsafeFixes,
                         "the fix can change behaviour; --unsafe-fixes applies it. " + R.Why}};

    const Occurrence &First = Meant.first();
    Fix Alone{{{At,
                First.Edits,
                R.Includes,
                R.Helper,
                {},
                First.Replaced,
                First.Superseded,
                First.AffectsOtherCode}}};
    if (const auto *Header = R.action<ReplaceHeader>()) {
      Alone.Uses.front().NewHeaders = Header->Headers;
      if (Header->WithFile)
        if (Error Failed =
                renameHeader(R, First.DeclaredIn, P).moveInto(Alone.Operations.emplace_back()))
          return {At, Reason{Reason::NoSafeEdit, toString(std::move(Failed))}};
    }
    return {At, std::move(Alone)};
  }

  static unsigned lengthAt(const SourceFile &File, unsigned Offset, StringRef Name) {
    if (StringRef(File.Text).substr(Offset).starts_with(Name))
      return Name.size();
    const Token *Found = File.outline().tokenAt(Offset);
    return Found ? Found->Length : 1;
  }

  void judgeSite(const SourceFile &File, unsigned Offset, StringRef Name,
                 ArrayRef<UnitOccurrence> Site) {
    Meanings Meant = collectMeanings(Site, Copies);
    if (Meant.Legacy.empty()) {
      if (Meant.Unknown && P.ownershipOf(File.Path) == Ownership::Given) {
        addUnresolved({&File, Offset, lengthAt(File, Offset, Name), Rules.triggeredBy(Name).back()},
                      /*Active=*/true,
                      {Reason::NoMeaning,
                       Meant.Unknown->Kind == OccurrenceKind::Dependent
                           ? "it depends on a template parameter, and no instantiation was seen"
                           : "its meaning is not known, probably because of an earlier error"});
        Findings.back().MayBeHidden = true;
      } else if (Meant.Other && Meant.Other->Kind == OccurrenceKind::Legacy) {
        noteOwnCopy({&File, Offset, lengthAt(File, Offset, Name), Rules.find(Meant.Other->Rule)},
                    {Site.front().From, Meant.Other});
      }
      return;
    }

    Use At{&File, Offset, lengthAt(File, Offset, Name), Rules.find(Meant.first().Rule)};
    if (llvm::all_of(Meant.Legacy,
                     [&](UnitOccurrence Seen) { return Copies.isInLibrary(Seen, File); })) {
      Findings.emplace_back(At, partOfLibrary(At));
      return;
    }
    // The header that was not found may well bring in the name.
    if (At.Matched->action<AddIncludes>() && llvm::all_of(Meant.Legacy, [](UnitOccurrence Seen) {
          return Seen.From->Result.missesHeader();
        }))
      return;
    Finding &F = Findings.emplace_back(judgeUse(At, Meant));
    if (At.Matched->matcher<PrefixMatcher>() || At.Matched->matcher<HeaderMatcher>())
      F.OldSpelling = Name;
    for (UnitOccurrence Seen : Meant.Legacy) {
      if (F.Witnesses.empty() || F.Witnesses.back() != Seen.From)
        F.Witnesses.push_back(Seen.From);
      llvm::append_range(F.VariableUses, Seen.Occ->VariableUses);
      llvm::append_range(F.Retyped, Seen.Occ->Retyped);
      llvm::append_range(F.Redeclarations, Seen.Occ->Redeclarations);
      F.JoinsAllUses |= Seen.Occ->JoinsAllUses;
    }
    sortUnique(F.VariableUses);
    sortUnique(F.Retyped);
    sortUnique(F.Redeclarations);
    F.MayBeHidden = !F.isFixable() && (Meant.Unknown || incompleteReader(At, Meant));
  }

  /// Only a file that may also hold the client's code needs an explanation.
  Reason partOfLibrary(const Use &At) const {
    bool IsClear =
        At.File->Owner != Ownership::Given || Copies.isLibraryFile(*At.File, *At.Matched);
    return {Reason::NotGiven, IsClear ? "" : "it is in the project's copy of the library"};
  }

  void noteOwnCopy(const Use &At, UnitOccurrence Seen) {
    if (std::string Why = Copies.explain(Seen);
        !Why.empty() && At.File->Owner == Ownership::Given && At.File->Path != Seen.Occ->DeclaredIn)
      Findings.emplace_back(At, Reason{Reason::OwnMacro, std::move(Why)});
  }

  void addUnresolved(const Use &At, bool Active, Reason Why) {
    if (Copies.isLibraryFile(*At.File, *At.Matched))
      Why = partOfLibrary(At);
    else if (!Active && At.Matched->Parent->CoversCuda && isForHip(*At.File, At.Offset))
      Why = {Reason::KeptForOtherVersions, "it is kept for AMD's GPUs"};
    Findings
        .emplace_back(At, isDeliberate(At, Active, Rules) ? keptForOtherVersions() : std::move(Why))
        .OldSpelling = withoutSplices(StringRef(At.File->Text).substr(At.Offset, At.Length));
  }

  /// For the name in a `#define`, `#undef` or `#ifdef`.
  void judgeMacroName(const Use &At) {
    const Rule &R = *At.Matched;
    if (Copies.isLibraryFile(*At.File, R))
      return;
    if (R.renamesDeclaration()) {
      Edit NewName{At.Offset, At.Length, {{R.action<Rename>()->Name, R.newName()}}};
      Findings.emplace_back(At, Fix{{{At, {NewName}, R.Includes, R.Helper}}}).JoinsAllUses = true;
    } else if (R.Parent->External ||
               At.File->outline().directiveAt(At.Offset)->Kind != Directive::Define) {
      Findings.emplace_back(
          At, Reason{Reason::OwnMacro, "the project defines or tests the name itself"});
    }
  }

  void judgeCandidate(const SourceFile &File, const FileOccurrences &Merged, const Candidate &C) {
    Use At{&File, C.Offset, C.Length, C.Suspected};
    if (C.NamesMacro)
      return judgeMacroName(At);
    if (followsOwnDefinition(At))
      return;
    bool Active = Merged.isActive(C.Offset);
    const Directive *Macro = File.outline().directiveAt(C.Offset);
    Reason Why{Reason::NotExpanded, "a macro or pragma hides it from the compiler"};
    if (Merged.Readers.empty())
      Why = {Reason::NotParsed, "no source that compiles here includes this file"};
    else if (!Active)
      Why = {Reason::NotParsed, "it is in an #if branch that was not compiled here"};
    else if (Macro && Macro->Kind == Directive::Define)
      Why.Text = "it is in a macro that is never used";
    addUnresolved(At, Active, std::move(Why));
  }

  const OccurrenceIndex &Files;
  const Project &P;
  const RuleSet &Rules;
  const Toolchain &Tools;
  bool UnsafeFixes;
  UnreadText Unread;
  OwnCopies Copies;
  /// The parses with errors, by the files that they read or might have.
  std::map<const SourceFile *, std::vector<const Parse *>> Incomplete;
  mutable std::optional<bool> HasLocalKernelStubs;
  std::vector<Finding> Findings;
};

} // namespace

std::vector<Finding> judge(const OccurrenceIndex &Files, const ParseList &Parses, const Project &P,
                           const RuleSet &Rules, const Toolchain &Tools, bool UnsafeFixes) {
  return Judge(Files, Parses, P, Rules, Tools, UnsafeFixes).run();
}

} // namespace tensorlift::codemod
