#include "findings/Judge.h"

#include "findings/Carriers.h"
#include "findings/Conditions.h"
#include "support/Files.h"

#include <set>

namespace tensorlift::codemod {
namespace {

constexpr StringRef KeptForOtherVersions = "it is kept for other versions by a guard or a fallback";

std::string describe(const Sighting &S) {
  std::string Text = S.Named.empty() ? "something else" : "'" + S.Named + "'";
  return S.Expansion.empty() ? Text : Text + " at " + S.Expansion;
}

/// The testimonies about one token, sorted by what they say.
struct Tally {
  std::vector<Testimony> Legacy;
  const Sighting *Other = nullptr, *Unknown = nullptr, *Obstructed = nullptr;
  /// Whether its meaning depends on how a template is instantiated.
  bool InSharedTemplate = false;
  Strings Carriers;
};

class Judge {
public:
  Judge(const Survey &Files, const std::deque<Parse> &Parses, const Project &P,
        const RuleSet &Rules, const Policy &Allowed)
      : Files(Files), P(P), Rules(Rules), Allowed(Allowed), Unread(Files, Parses, Rules) {
    for (const Parse &Done : Parses) {
      if (Done.Discarded || Done.Seen.isComplete())
        continue;
      for (const SourceFile *File : Done.Parsed.Reaches)
        Incomplete[File].push_back(&Done);
      for (const FileEvidence &Seen : Done.Seen.Files)
        appendUnique(Incomplete[&P.file(Seen.Path)], &Done);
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
  /// Whether what the parse saw is the project's own copy, and not the library's name.
  bool isOwnCopy(Testimony T) {
    const Rule &R = *Rules.find(T.Saw->Rule);
    if (!R.External)
      return T.Saw->PrivateCopy && !R.RenameDeclaration;
    if (!T.Saw->DeclaredIn.empty() && P.file(T.Saw->DeclaredIn).Stands != Standing::Foreign)
      return true;
    if (R.Kind != RuleKind::Macro)
      return false;
    // The legacy layer got in first, but in the real build the project's fallback is what counts.
    auto [It, IsNew] = HasFallback.try_emplace({T.From, &R});
    if (IsNew)
      It->second = llvm::any_of(T.From->Seen.Files, [&](const FileEvidence &Seen) {
        const SourceFile &File = P.file(Seen.Path);
        return File.Stands != Standing::Foreign && definesFallback(File, R.Subject);
      });
    return It->second;
  }

  Tally count(ArrayRef<Testimony> Site) {
    std::map<StringRef, const Sighting *> Instantiated;
    for (Testimony T : Site)
      if (!T.Saw->Provisional && T.Saw->Means < Meaning::Dependent)
        Instantiated.try_emplace(T.Saw->Expansion, T.Saw);
    Tally Votes;
    for (Testimony T : Site) {
      const Sighting &S = *T.Saw;
      auto Firm = S.Provisional ? Instantiated.find(S.Expansion) : Instantiated.end();
      bool Overruled = Firm != Instantiated.end();
      Votes.InSharedTemplate |= S.Varies || (Overruled && Firm->second->Rule != S.Rule);
      for (const std::string &Carrier : S.Carriers)
        appendUnique(Votes.Carriers, Carrier);
      if (!S.Obstacle.empty() && !Votes.Obstructed && !(Overruled && S.Means == Meaning::Legacy))
        Votes.Obstructed = &S;
      if (Overruled || S.Means == Meaning::Quoted)
        continue;
      if (S.Means == Meaning::Dependent || S.Means == Meaning::Unknown)
        Votes.Unknown = &S;
      else if (S.Means == Meaning::Legacy && !isOwnCopy(T))
        Votes.Legacy.push_back(T);
      else
        Votes.Other = &S;
    }
    return Votes;
  }

  /// A unit that did not parse, and might have given the token another meaning.
  const Parse *doubter(const Finding &F, const Tally &Votes) const {
    auto It = Incomplete.find(F.File);
    if (It == Incomplete.end())
      return nullptr;
    bool InMacro = F.File->outline().directiveAt(F.Offset) && F.Matched->Kind != RuleKind::Macro &&
                   F.Matched->Kind != RuleKind::Header;
    for (const Parse *Broken : It->second) {
      // With all its text read, a unit has testified about every expansion of a macro.
      bool MissedText = !Broken->Seen.Failure.empty() || Broken->Seen.missesHeader();
      if (Votes.InSharedTemplate || F.AllOrNothing || (InMacro && MissedText) ||
          (F.Matched->Last && !Broken->Seen.Failure.empty()))
        return Broken;
    }
    return nullptr;
  }

  /// Why a legacy use cannot be edited. Empty if it can.
  std::string objection(const Finding &F, const Tally &Votes) {
    const Sighting &First = *Votes.Legacy.front().Saw;
    const Rule &R = *F.Matched;
    if (Votes.Other)
      return "the same text means " + describe(First) + " and also " + describe(*Votes.Other);
    for (Testimony T : Votes.Legacy)
      if (T.Saw->Rule != First.Rule)
        return "the same text needs both " + First.Rule + " and " + T.Saw->Rule;
    if (!R.Result)
      return R.Advice;
    for (Testimony T : Votes.Legacy)
      if (T.From->Parsed.IsOutdatedC)
        return displayPath(T.From->Parsed.Main->Path) +
               " is C, and has to become C++ before it can use the new names";
    if (Votes.Obstructed)
      return Votes.Obstructed->Obstacle;
    if (llvm::any_of(Votes.Legacy, [&](Testimony T) { return T.Saw->Edits != First.Edits; }))
      return "the expansions of this macro need different edits";
    if (Votes.Unknown)
      return "the same text has a use whose meaning is not known" +
             (Votes.Unknown->Expansion.empty() ? "" : ", at " + Votes.Unknown->Expansion);
    if (const Parse *Broken = doubter(F, Votes))
      return displayPath(Broken->Parsed.Main->Path) +
             " could not be fully analysed, and may use this code differently";
    // Only a member depends on what it is applied to; other names mean the same to every user.
    if (!Votes.Carriers.empty() && (Votes.InSharedTemplate || R.namesMember()))
      if (const std::string &Use = Unread.useOf(Votes.Carriers, *F.File); !Use.empty())
        return "no parse read the code at " + Use + ", which may use this differently";

    if (R.Unsafe && !Allowed.UnsafeFixes)
      return "the fix can change behaviour; --unsafe-fixes applies it. " + R.Why;
    return "";
  }

  bool isDeliberate(const Finding &F, bool Active) const {
    const Directive *Macro = F.File->outline().directiveAt(F.Offset);
    bool DefinesNewName = Macro && Macro->Is == Directive::Define && F.Matched->renames() &&
                          Macro->Name == F.Matched->Result->front();
    bool IsNewHeader = F.Matched->Kind == RuleKind::Header && F.Matched->Result &&
                       llvm::any_of(*F.Matched->Result, [&](const std::string &Name) {
                         return StringRef(F.File->Path).ends_with("/" + Name);
                       });
    return DefinesNewName || IsNewHeader || isInVersionGuard(*F.File, F.Offset, Active, Rules);
  }

  static unsigned lengthAt(const SourceFile &File, unsigned Offset, StringRef Name) {
    if (StringRef(File.Text).substr(Offset).starts_with(Name))
      return Name.size();
    ArrayRef<Token> Found = File.outline().tokensIn(Offset, Offset + 1);
    return Found.empty() ? 1 : Found.front().Length;
  }

  /// Why the rule has nothing to offer for the versions in question. Empty if it has.
  std::string unavailability(const Rule &R, const Sighting &S) const {
    if (!Allowed.OldestVersion.empty() && Allowed.OldestVersion < R.Since)
      return "the replacement needs PyTorch " + R.Since.getAsString() +
             ", and the code has to build with " + Allowed.OldestVersion.getAsString();
    return S.TargetMissing ? S.Obstacle : "";
  }

  void judgeSite(const SourceFile &File, unsigned Offset, StringRef Name,
                 ArrayRef<Testimony> Site) {
    Tally Votes = count(Site);
    if (Votes.Legacy.empty()) {
      if (Votes.Unknown && P.standingOf(File.Path) == Standing::Given) {
        const Rule &R = *Rules.triggeredBy(Name).back();
        addUnresolved({File, Offset, lengthAt(File, Offset, Name), R}, /*Active=*/true,
                      Votes.Unknown->Means == Meaning::Dependent
                          ? "it depends on a template parameter, and no instantiation was seen"
                          : "the parse gave it no meaning");
        Findings.back().MayBeHidden = true;
      }
      return;
    }

    const Sighting &First = *Votes.Legacy.front().Saw;
    const Rule &R = *Rules.find(First.Rule);
    Finding &F = Findings.emplace_back(File, Offset, lengthAt(File, Offset, Name), R);
    F.Edits = First.Edits;
    F.AllOrNothing = First.AllOrNothing;
    if (R.Kind == RuleKind::Prefix || R.Kind == RuleKind::Header)
      F.OldSpelling = Name;
    for (Testimony T : Votes.Legacy) {
      if (F.Witnesses.empty() || F.Witnesses.back() != T.From)
        F.Witnesses.push_back(T.From);
      llvm::append_range(F.MustRemove, T.Saw->MustRemove);
    }
    std::string Unavailable = unavailability(R, First);
    if (File.Stands == Standing::Generated)
      F.settle(Status::Skipped, "the file is generated; change its generator");
    else if (File.Stands != Standing::Given)
      F.settle(Status::Skipped, "");
    else if (isDeliberate(F, /*Active=*/true))
      F.settle(Status::Deliberate, KeptForOtherVersions.str());
    else if (!Unavailable.empty())
      // Code that still builds has nothing to move to yet; but a user's new name may be misspelt.
      F.settle(R.Builtin && !First.Removed ? Status::Skipped : Status::Manual, Unavailable);
    else if (std::string Why = objection(F, Votes); !Why.empty())
      F.settle(Status::Manual, std::move(Why));
    F.MayBeHidden = !F.isFixable() && (Votes.Unknown || doubter(F, Votes));
    F.ReasonIsRuleWide = !Unavailable.empty() && F.Reason == Unavailable;
  }

  void addUnresolved(Finding F, bool Active, StringRef Why) {
    F.OldSpelling = withoutSplices(StringRef(F.File->Text).substr(F.Offset, F.Length));
    if (isDeliberate(F, Active))
      F.settle(Status::Deliberate, KeptForOtherVersions.str());
    else
      F.settle(Status::Unresolved, Why.str());
    Findings.push_back(std::move(F));
  }

  void judgeMacroName(Finding F) {
    const Rule &R = *F.Matched;
    const Directive &D = *F.File->outline().directiveAt(F.Offset);
    if (R.RenameDeclaration) {
      F.Edits = {{F.Offset, F.Length, {{R.Result->front(), R.target()}}}};
      F.AllOrNothing = true;
    } else if (R.External || D.Is != Directive::Define) {
      F.settle(Status::Deliberate, "the project defines or tests the name itself");
    } else {
      return;
    }
    Findings.push_back(std::move(F));
  }

  void judgeCandidate(const SourceFile &File, const FileSurvey &Merged, const Candidate &C) {
    Finding F(File, C.Offset, C.Length, *C.Suspected);
    if (C.NamesMacro)
      return judgeMacroName(std::move(F));
    bool Active = Merged.isActive(C.Offset);
    const Directive *Macro = File.outline().directiveAt(C.Offset);
    StringRef Why = "a macro or pragma drops it";
    if (Merged.Readers.empty())
      Why = "no unit that parses reads this file";
    else if (!Active)
      Why = "it is in a branch that no parse entered";
    else if (Macro && Macro->Is == Directive::Define)
      Why = "it is in a macro that is never used";
    addUnresolved(std::move(F), Active, Why);
  }

  const Survey &Files;
  const Project &P;
  const RuleSet &Rules;
  const Policy &Allowed;
  UnreadText Unread;
  /// The parses with errors, by the files that they read or might have.
  std::map<const SourceFile *, std::vector<const Parse *>> Incomplete;
  std::map<std::pair<const Parse *, const Rule *>, bool> HasFallback;
  std::vector<Finding> Findings;
};

} // namespace

std::vector<Finding> judge(const Survey &Files, const std::deque<Parse> &Parses, const Project &P,
                           const RuleSet &Rules, const Policy &Allowed) {
  return Judge(Files, Parses, P, Rules, Allowed).run();
}

} // namespace tensorlift::codemod
