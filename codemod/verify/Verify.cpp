#include "verify/Verify.h"

#include "findings/Dependencies.h"
#include "support/Files.h"
#include "verify/Trial.h"

#include <set>

namespace tensorlift::codemod {
namespace {

/// After this many rounds, a unit that still fails loses all its edits at once.
constexpr unsigned MaxCarefulRounds = 10;

const Rule &legacyLayerRule() {
  static const Rule R = [] {
    Rule Result;
    Result.Id = "tensorlift/legacy-layer";
    return Result;
  }();
  return R;
}

std::string wouldBreak(const Problem &Error) {
  return "the edit would cause an error at " + Error.Where + ": " + Error.Message;
}

class Verifier {
public:
  Verifier(std::vector<Finding> &Findings, const Project &P, Analyzer &Parser, bool Quick)
      : Findings(Findings), P(P), Parser(Parser), Quick(Quick) {}

  std::vector<const Parse *> run(const std::deque<Parse> &Parses) {
    for (unsigned Round = 0;; ++Round) {
      Trial Edits(fixableAmong(Findings), P);
      std::vector<const Parse *> Units;
      std::vector<ParseJob> Jobs;
      for (const Parse &Original : Parses) {
        std::vector<const Finding *> Seen = Edits.findingsSeenBy(Original);
        if (Original.Discarded || Seen.empty() || Passed[&Original] == Seen)
          continue;
        Units.push_back(&Original);
        Jobs.push_back(
            Edits.jobFor(Original, !isPorted(Original) || NeedsLayer.contains(&Original)));
        if (Quick)
          Jobs.back().Full = Original.Seen.Full;
      }
      if (Jobs.empty())
        break;

      std::vector<Evidence> Results = Parser.run(Jobs, "Verifying edits");
      Blame Verdicts;
      for (auto [Original, Job, After] : llvm::zip_equal(Units, Jobs, Results))
        examine(Edits, *Original, Job, After, Round < MaxCarefulRounds, Verdicts);
      for (Finding &F : Findings)
        if (auto It = Verdicts.find(&F); It != Verdicts.end())
          F.settle(Status::Manual, It->second);
      enforceDependencies(Findings);
    }
    Trial Final(fixableAmong(Findings), P);
    std::vector<const Parse *> Healed;
    for (const auto &[Original, Edits] : Flawless)
      if (!Original->Seen.isComplete() && Edits == Final.findingsSeenBy(*Original))
        Healed.push_back(Original);
    reportHiddenUses(Parses);
    return Healed;
  }

private:
  /// Whether the edits leave the unit with no use of the legacy layer that we know of.
  bool isPorted(const Parse &Original) const {
    return Original.Parsed.UsesTorch && Original.Seen.isComplete() &&
           llvm::none_of(Findings, [&](const Finding &F) {
             return !F.isFixable() && llvm::is_contained(F.Witnesses, &Original);
           });
  }

  std::vector<const Problem *> newErrors(const Trial &Edits, const Parse &Original,
                                         const Evidence &After) {
    std::vector<const Problem *> Errors = Edits.newErrors(After, Original.Seen);
    if (Errors.empty() || !After.Full || Original.Seen.Full)
      return Errors;
    // They may have been there all along, in library bodies that the first parse skipped.
    auto [It, IsNew] = FullBaselines.try_emplace(&Original);
    if (IsNew)
      It->second = Parser.run({{&Original.Parsed, /*Full=*/true}}, "Verifying edits").front();
    return Edits.newErrors(After, It->second);
  }

  void examine(const Trial &Edits, const Parse &Original, const ParseJob &Job,
               const Evidence &After, bool Careful, Blame &Verdicts) {
    std::vector<const Finding *> Seen = Edits.findingsSeenBy(Original);
    std::vector<const Problem *> Errors = newErrors(Edits, Original, After);
    if (!Errors.empty() && !Job.LegacyLayer) {
      const Problem &First = *Errors.front();
      auto [File, Offset] = First.Trail.empty() ? std::pair(Original.Parsed.Main, 0U)
                                                : Edits.originOf(First.Trail.front());
      Finding &F =
          NeedsLayer.try_emplace(&Original, *File, Offset, 1, legacyLayerRule()).first->second;
      F.settle(Status::Manual, "without the legacy headers it does not compile: " + First.Message);
      return;
    }

    Blame Own;
    Edits.blameCaptures(After, Own);
    for (const Problem *Error : Errors)
      if (const Finding *Suspect = Edits.suspectFor(*Error))
        Own.try_emplace(Suspect, wouldBreak(*Error));
    if (Own.empty() && Errors.empty())
      Edits.blameUnreached(After, Original, Own);

    if (!After.Failure.empty() || (!Careful && !Errors.empty()))
      for (const Finding *F : Seen)
        Own[F] =
            "the edits in " + displayPath(Original.Parsed.Main->Path) +
            " could not be verified: " + (Errors.empty() ? After.Failure : Errors.front()->Message);
    else if (Own.empty() && !Errors.empty())
      Own[bisect(Seen, Original, Errors.front()->Id)] = wouldBreak(*Errors.front());
    if (Own.empty())
      Passed[&Original] = Seen;
    if (Own.empty() && After.isComplete())
      Flawless[&Original] = Seen;
    Verdicts.merge(Own);
  }

  /// The first edit with which an error of this kind appears, for one that is far from its cause.
  const Finding *bisect(ArrayRef<const Finding *> Suspects, const Parse &Original, unsigned Kind) {
    auto IsInnocent = [&](const Finding *const &Last) {
      Trial Edits({Suspects.begin(), &Last + 1}, P);
      Evidence After = Parser.run(Edits.jobFor(Original, true), "Verifying edits").front();
      return llvm::none_of(newErrors(Edits, Original, After),
                           [&](const Problem *Error) { return Error->Id == Kind; });
    };
    return *llvm::partition_point(Suspects.drop_back(), IsInnocent);
  }

  void reportHiddenUses(const std::deque<Parse> &Parses) {
    std::vector<Finding> Hidden;
    std::set<std::pair<const SourceFile *, unsigned>> Places;
    for (const Parse &Original : Parses)
      if (auto It = NeedsLayer.find(&Original);
          It != NeedsLayer.end() && isPorted(Original) &&
          Places.emplace(It->second.File, It->second.Offset).second)
        Hidden.push_back(It->second);
    llvm::append_range(Findings, Hidden);
    sortFindings(Findings);
  }

  std::vector<Finding> &Findings;
  const Project &P;
  Analyzer &Parser;
  bool Quick;
  /// The edits with which each unit had no new error, and with which it had none at all.
  std::map<const Parse *, std::vector<const Finding *>> Passed, Flawless;
  std::map<const Parse *, Evidence> FullBaselines;
  /// The units that failed without the legacy layer, and where.
  std::map<const Parse *, Finding> NeedsLayer;
};

} // namespace

std::vector<const Parse *> verify(std::vector<Finding> &Findings, const std::deque<Parse> &Parses,
                                  const Project &P, Analyzer &Parser, bool Quick) {
  return Verifier(Findings, P, Parser, Quick).run(Parses);
}

} // namespace tensorlift::codemod
