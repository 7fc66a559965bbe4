#include "verify/Verify.h"

#include "findings/Verdict.h"
#include "support/Files.h"
#include "verify/Bisector.h"
#include "verify/NeededIncludes.h"

#include "llvm/ADT/SmallPtrSet.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// After this many rounds, a unit that still fails loses all its edits at once.
constexpr unsigned MaxCarefulRounds = 10;

/// The user never sees the edited text, so the place is given in the original.
Reason wouldBreak(const Diagnostic &Error, const Trial &Edits) {
  std::string Where = Error.Where;
  if (!Error.InLibrary && !Error.Trail.empty())
    if (auto [File, Offset] = Edits.originOf(Error.Trail.front()); File)
      Where = File->place(Offset);
  return {Reason::FailedVerification,
          "the edit would cause an error at " + Where + ": " + Error.Message};
}

/// Null if none has a use before `At` in its file.
const Fix *lastFixBefore(const Place &At, ArrayRef<const Fix *> All) {
  std::pair<unsigned, const Fix *> Last;
  for (const Fix *Whole : All)
    for (const Use &Part : Whole->Uses)
      if (Part.File->Path == At.Path && Last.first <= Part.Offset && Part.Offset <= At.Offset)
        Last = {Part.Offset, Whole};
  return Last.second;
}

using UnitAndTarget = std::pair<const Parse *, const Target *>;

class Verifier {
public:
  Verifier(std::vector<Finding> Findings, const Project &P, const Toolchain &Tools,
           ParseScheduler &Parser, HeaderIndex &Headers, VerifyOptions Options)
      : Findings(std::move(Findings)), P(P), Tools(Tools), Parser(Parser), Options(Options),
        Includes(Headers, Tools) {}

  Verified run(const ParseList &Parses) && {
    unsigned Round = 0;
    while (runRound(Parses, /*Careful=*/Round < MaxCarefulRounds))
      ++Round;
    Trial Final(acceptedFixes(Findings), P, Options);
    std::vector<const Parse *> CleanAfterFixes;
    for (const auto &[Original, Tried] : Flawless)
      if (!Original->Result.isComplete() && Tried == Final.fixesSeenBy(*Original))
        CleanAfterFixes.push_back(Original);
    addUsesOfShims(Parses);
    return {std::move(Findings), std::move(CleanAfterFixes), RemovesErrors};
  }

private:
  /// Returns false if every unit has passed with the fixes that are left.
  bool runRound(const ParseList &Parses, bool Careful) {
    Trial Edits(acceptedFixes(Findings), P, Options);
    std::set<UnitAndTarget> Unported = findUnported();
    std::vector<const Parse *> Units;
    std::vector<ParseJob> Jobs;
    for (const Parse &Original : Parses) {
      Fixes Relevant = Edits.fixesSeenBy(Original);
      if (Original.Discarded || Relevant.empty() || Passed[&Original] == Relevant)
        continue;
      std::vector<const Target *> WithoutShim;
      for (const Target *T : Original.TU.Shimmed)
        if (!T->Compat.empty() && Original.Result.isComplete() &&
            !Unported.contains({&Original, T}) && !NeedsShim.contains({&Original, T}))
          WithoutShim.push_back(T);
      Units.push_back(&Original);
      Jobs.push_back(Edits.jobFor(Original, std::move(WithoutShim)));
    }
    if (Jobs.empty())
      return false;

    hashOriginals(Edits, Units);
    Objections Raised;
    for (auto [Original, Job, After] :
         llvm::zip_equal(Units, Jobs, Parser.run(Jobs, VerifyingLabel)))
      llvm::append_range(Raised, examine(Edits, *Original, Job, After, Careful));
    Findings = decide(std::move(Findings), Raised);
    Includes.addTo(Findings);
    return true;
  }

  /// The units in which a known use of a target's old names stays.
  std::set<UnitAndTarget> findUnported() const {
    std::set<UnitAndTarget> Unported;
    for (const Finding &F : Findings)
      if (!F.isFixable())
        for (const Parse *Witness : F.Witnesses)
          Unported.emplace(Witness, &Tools.targetOf(*F.Matched));
    return Unported;
  }

  /// What `Find` finds between `After` and a parse of the original text.
  template <typename Finder>
  auto compare(const Trial &Edits, Finder Find, const Parse &Original, const Evidence &After) {
    auto Found = std::invoke(Find, Edits, After, Original.Result);
    if (Found.empty() || !After.Full || Original.Result.Full)
      return Found;
    // It may have been there all along, in library bodies that the first parse skipped.
    auto [It, IsNew] = FullBaselines.try_emplace(&Original);
    if (IsNew)
      It->second = Parser.run({{&Original.TU, /*Full=*/true}}, VerifyingLabel).front();
    return std::invoke(Find, Edits, After, It->second);
  }

  std::vector<const Diagnostic *> newErrors(const Trial &Edits, const Parse &Original,
                                            const Evidence &After) {
    return compare(Edits, &Trial::newErrors, Original, After);
  }

  /// The next round tries the unit with the shim, and so finds out if an edit is to blame instead.
  void noteNeedForShim(Trial &Edits, const Parse &Original, ArrayRef<const Target *> LeftOut,
                       const Diagnostic &First) {
    auto IsNeeded = [&](const Target *T) {
      return !newErrors(Edits, Original,
                        Parser.run(Edits.jobFor(Original, {T}), VerifyingLabel).front())
                  .empty();
    };
    std::pair At(Original.TU.Main, 0U);
    if (!First.Trail.empty())
      if (auto Origin = Edits.originOf(First.Trail.front()); Origin.first)
        At = Origin;
    NeedsShim.try_emplace({&Original, *llvm::find_if(LeftOut.drop_back(), IsNeeded)},
                          needsShim(*At.first, At.second, First));
  }

  Objections examine(Trial &Edits, const Parse &Original, const ParseJob &Job,
                     const Evidence &After, bool Careful) {
    Fixes Relevant = Edits.fixesSeenBy(Original);
    std::vector<const Diagnostic *> Errors = newErrors(Edits, Original, After);
    if (Careful && Includes.find(Errors, Edits, Original))
      return {};
    if (!Errors.empty() && !Job.WithoutShim.empty()) {
      noteNeedForShim(Edits, Original, Job.WithoutShim, *Errors.front());
      return {};
    }

    Objections Raised;
    if (!After.Failure.empty() || (!Careful && !Errors.empty())) {
      Reason Why{Reason::FailedVerification,
                 "the edits in " + displayPath(Original.TU.Main->Path) +
                     " could not be verified: " +
                     (Errors.empty() ? After.Failure : Errors.front()->Message)};
      for (const Fix *Whole : Relevant)
        for (const Use &At : Whole->Uses)
          Raised.push_back({At, Why});
      return Raised;
    }

    Raised = Edits.findCaptures(After);
    for (const Diagnostic *Error : Errors)
      if (const Use *Suspect = Edits.suspectFor(*Error))
        Raised.push_back({*Suspect, wouldBreak(*Error, Edits)});
    if (Raised.empty() && !Errors.empty())
      Raised = {
          {bisect(Relevant, Original, Errors.front()->Id), wouldBreak(*Errors.front(), Edits)}};
    if (Raised.empty())
      Raised = Edits.findUnreached(After, Original, Findings);
    // After an error the tree is incomplete, and cannot be compared.
    if (Errors.empty())
      llvm::append_range(Raised, compare(Edits, &Trial::findChangedSites, Original, After));
    if (Raised.empty())
      Raised = findChangedReferents(Edits, Original, After);
    if (Raised.empty())
      Raised = findChangedStructure(Relevant, Original, After);
    if (Raised.empty())
      Passed[&Original] = Relevant;
    RemovesErrors |= Raised.empty() && After.countHardErrors() < Original.Result.countHardErrors();
    if (Raised.empty() && After.isComplete())
      Flawless[&Original] = Relevant;
    return Raised;
  }

  Objections findChangedReferents(const Trial &Edits, const Parse &Original,
                                  const Evidence &After) {
    auto Find = [&](const Trial &Tried, const Evidence &Result) {
      return compare(Tried, &Trial::findChangedReferents, Original, Result);
    };
    std::map<Place, std::string> Changed = Find(Edits, After), Remaining;
    Fixes Suspects = Edits.fixesSeenBy(Original);
    std::erase_if(Suspects, [](const Fix *Whole) {
      return llvm::none_of(Whole->Uses, std::mem_fn(&UseEdits::AffectsOtherCode));
    });
    if (Changed.empty() || Suspects.empty())
      return {};

    const Bisector Search = bisectorFor(Original);
    // The cause is most often the nearest declaration, and one parse tests that for all places.
    std::map<Place, const Fix *> Nearest;
    Fixes Others = Suspects;
    for (const Place &At : llvm::make_first_range(Changed))
      std::erase(Others, Nearest[At] = lastFixBefore(At, Suspects));
    if (!Others.empty())
      Search.tryAlone(Others, [&](const Trial &Tried, const Evidence &Result) {
        Remaining = Find(Tried, Result);
        return "";
      });
    Objections Raised;
    llvm::SmallPtrSet<const Fix *, 8> Blamed;
    for (const auto &[At, Why] : Changed)
      if (Nearest[At] && !Remaining.contains(At) && Blamed.insert(Nearest[At]).second)
        Raised.push_back({Search.useToBlame(*Nearest[At]), {Reason::FailedVerification, Why}});
    if (!Raised.empty())
      return Raised;
    return Search.blame(Suspects, Changed.begin()->second,
                        [&](const Trial &Tried, const Evidence &Result) {
                          std::map<Place, std::string> Found = Find(Tried, Result);
                          return Found.empty() ? "" : Found.begin()->second;
                        });
  }

  /// Hashes the units in which a declaration is renamed, as they are now.
  void hashOriginals(const Trial &Edits, ArrayRef<const Parse *> Units) {
    static const Checks OnlyStructure{{}, {}, /*Referents=*/false, /*Structure=*/true};
    std::vector<const Parse *> Unhashed;
    std::vector<ParseJob> Jobs;
    for (const Parse *Original : Units)
      if (!Structures.contains(Original) &&
          llvm::any_of(Edits.fixesSeenBy(*Original), renamesVisibleDeclaration)) {
        Unhashed.push_back(Original);
        Jobs.push_back({&Original->TU, /*Full=*/true, {}, nullptr, &OnlyStructure});
      }
    for (auto [Original, Result] : llvm::zip_equal(Unhashed, Parser.run(Jobs, VerifyingLabel)))
      Structures[Original] = Result.Structure;
  }

  /// Other edits change the tree on purpose, so the renamed declarations are tried alone.
  Objections findChangedStructure(const Fixes &Relevant, const Parse &Original,
                                  const Evidence &After) {
    auto Renames = llvm::filter_to_vector(Relevant, renamesVisibleDeclaration);
    auto FindFault = [&](const Trial &, const Evidence &Result) -> std::string {
      return Result.Structure == Structures.at(&Original)
                 ? ""
                 : "other code finds the declaration by its old or its new name, as a template "
                   "can, and would change its meaning";
    };
    if (Renames.empty() || After.Structure == Structures.at(&Original))
      return {};
    const Bisector Search = bisectorFor(Original);
    std::string Why = Search.tryAlone(Renames, FindFault);
    return Why.empty() ? Objections() : Search.blame(Renames, Why, FindFault);
  }

  /// The first fix with which an error of this kind appears, for one that is far from its cause.
  const Use &bisect(ArrayRef<const Fix *> Suspects, const Parse &Original, unsigned Kind) {
    auto FindFault = [&](const Trial &Tried, const Evidence &Result) -> std::string {
      for (const Diagnostic *Error : newErrors(Tried, Original, Result))
        if (Error->Id == Kind)
          return Error->Message;
      return "";
    };
    const Bisector Search = bisectorFor(Original);
    return Search.useToBlame(Search.firstFaulty(Suspects, FindFault));
  }

  Bisector bisectorFor(const Parse &Original) const {
    return {Original, Findings, P, Parser, Options};
  }

  void addUsesOfShims(const ParseList &Parses) {
    std::set<UnitAndTarget> Unported = findUnported();
    std::set<std::pair<const SourceFile *, unsigned>> Places;
    for (const Finding &F : Findings)
      if (F.Matched == &shimRule())
        Places.emplace(F.File, F.Offset);
    for (const Parse &Original : Parses)
      for (const Target *T : Original.TU.Shimmed)
        if (auto It = NeedsShim.find({&Original, T});
            It != NeedsShim.end() && !Unported.contains(It->first) &&
            Places.emplace(It->second.File, It->second.Offset).second)
          Findings.push_back(It->second);
    sortFindings(Findings);
  }

  std::vector<Finding> Findings;
  const Project &P;
  const Toolchain &Tools;
  ParseScheduler &Parser;
  VerifyOptions Options;
  NeededIncludes Includes;
  /// The fixes with which each unit had no new error, and with which it had none at all.
  std::map<const Parse *, Fixes> Passed, Flawless;
  bool RemovesErrors = false;
  std::map<const Parse *, Evidence> FullBaselines;
  /// The `Evidence::Structure` of the original text.
  std::map<const Parse *, uint64_t> Structures;
  /// The units that failed without a target's shim, and where.
  std::map<UnitAndTarget, Finding> NeedsShim;
};

} // namespace

Verified verify(std::vector<Finding> Findings, const ParseList &Parses, const Project &P,
                const Toolchain &Tools, ParseScheduler &Parser, HeaderIndex &Headers,
                VerifyOptions Options) {
  return Verifier(std::move(Findings), P, Tools, Parser, Headers, Options).run(Parses);
}

} // namespace tensorlift::codemod
