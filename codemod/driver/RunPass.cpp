#include "driver/RunPass.h"

#include "abi/Obstacles.h"
#include "driver/PortInline.h"
#include "edits/Backslashes.h"
#include "edits/Write.h"
#include "extensions/Port.h"
#include "filter/Selection.h"
#include "filter/Suppressions.h"
#include "findings/BuildScripts.h"
#include "findings/Code.h"
#include "findings/Handlers.h"
#include "findings/Join.h"
#include "findings/Python.h"
#include "findings/Unparsed.h"
#include "findings/Verdict.h"
#include "report/Coverage.h"
#include "report/Explained.h"
#include "support/Files.h"
#include "support/Text.h"

namespace tensorlift::codemod {
namespace {

std::vector<Finding> findUses(const Project &P, const Toolchain &Tools, const ParsedProject &Parsed,
                              const RuleSet &Rules, bool UnsafeFixes) {
  const ParseList &Parses = Parsed.Parses;
  std::vector<Finding> Findings =
      findInCode(Parsed.Occurrences, Parses, P, Rules, Tools, UnsafeFixes);
  llvm::append_range(Findings, findInBuildScripts(P, Parses, Tools, Rules));
  llvm::append_range(Findings, findInPython(P, Tools, Rules));
  sortFindings(Findings);
  Objections Unrelated = findOutOfReach(Findings, Parses, Rules, Tools);
  Findings = decide(std::move(Findings), Unrelated);
  return joinFixes(std::move(Findings), P, Parses);
}

/// Refuses the fixes that cannot be made together, cannot be written, or would affect other code.
std::vector<Finding> refuseImpossible(std::vector<Finding> Findings, const Project &P,
                                      const Settings &Options, RunMode Mode) {
  Fixes Accepted = acceptedFixes(Findings);
  Objections Raised = findConflicts(Accepted);
  if (!Options.UnsafeFixes)
    llvm::append_range(Raised, findChangedHandlers(Findings, P));
  // A patch can be applied where files are writable, but nowhere if it moves one onto another.
  if (Mode != RunMode::Fix)
    std::erase_if(Accepted, [](const Fix *Whole) { return Whole->Operations.empty(); });
  llvm::append_range(Raised, findUnwritable(Accepted));
  return decide(std::move(Findings), Raised);
}

std::vector<Finding> keepWantedFixes(std::vector<Finding> Findings,
                                     function_ref<bool(const Use &)> IsWanted) {
  Fixes Wanted;
  for (const Finding &F : Findings)
    if (F.isFixable() && IsWanted(F))
      Wanted.push_back(F.Proposed.get());
  const llvm::DenseSet<const Fix *> Kept(llvm::from_range, withPrerequisites(Wanted, Findings));
  Objections Raised;
  for (const Finding &F : Findings)
    if (F.isFixable() && !Kept.contains(F.Proposed.get()))
      Raised.push_back({F, {Reason::NotSelected}});
  return decide(std::move(Findings), Raised);
}

std::string describe(ParseScheduler::Counts Work, size_t Irrelevant) {
  return std::to_string(Work.Precompiled) + " of " + counted(Work.Parses, "parse") +
         " used a precompiled header, and " + std::to_string(Work.Forked) +
         " shared their start; the cache saved " + std::to_string(Work.Recalled) + " more, and " +
         counted(Irrelevant, "file") + " had no old name";
}

class PassSteps {
public:
  PassSteps(const Project &Tree, RunInputs &In, const Settings &Options, const RuleSet &Rules,
            RunMode Mode)
      : Tree(Tree), In(In), Options(Options), Rules(Rules), Mode(Mode),
        Maker(Tree, In.Commands, In.Tools, Options.CompilerFlags), Ported(Tree, Rules, Maker),
        Parsing(parseOptionsFor(Options, Mode)), Parser(Tree, In.Tools, Rules, Parsing),
        Headers(In.Tools, Rules, Options.CompilerFlags.SystemDirs) {}

  Error runShard(Shard Which, StringRef Folder) && {
    return parseShard({Tree, Rules, Maker, Parser, Headers}, Which, Folder);
  }

  Expected<Pass> run(bool KeepsPaths) && {
    if (Error Failed = parseProject({Tree, Rules, Maker, Parser, Headers}, In.Tools,
                                    isFirst() ? Options.MergeDir : "")
                           .moveInto(*Done.Parsed))
      return Failed;
    if (Error Failed = find())
      return Failed;
    if (Error Failed = select(KeepsPaths))
      return Failed;
    if (Error Failed = report())
      return Failed;
    std::vector<const Parse *> CleanAfterFixes = verifyFixes();
    if (In.Tools.Chosen)
      describeObstacles(InTheWay, Done.Outcome);
    else
      Done.BrokenUnits = dropExplainedFailures(Done.Outcome, parses(), CleanAfterFixes, Tree);
    if (Options.Parsing.Verbose)
      Done.Outcome.Notes.push_back(describe(Parser.Statistics, Done.Parsed->Irrelevant));
    return std::move(Done);
  }

private:
  static ParseOptions parseOptionsFor(const Settings &Options, RunMode Mode) {
    ParseOptions Parsing = Options.Parsing;
    Parsing.Verifies = Mode != RunMode::Check || Options.ExportsFixes;
    return Parsing;
  }
  bool isFirst() const { return &Tree == &In.Tree; }
  const ParseList &parses() const { return Done.Parsed->Parses; }

  Error find() {
    if (Error Failed = portInlineSources(Tree, Options, Rules).moveInto(Inline))
      return Failed;
    Findings = findUses(Tree, In.Tools, *Done.Parsed, Rules, Options.UnsafeFixes);
    if (!In.Tools.Chosen)
      llvm::append_range(Findings,
                         findUsesOfShims(Findings, parses(), Tree, Rules, In.Tools, Parser));
    else if (Error Failed =
                 findObstacles(Findings, parses(), {Tree, In.Tools, Rules, Options.Parsing})
                     .moveInto(InTheWay))
      return Failed;
    else
      Findings = std::move(InTheWay.Findings);
    llvm::append_range(Findings, Inline.Findings);
    sortFindings(Findings);
    Ported.port(Findings, In.Tools, Parsing);
    return Error::success();
  }

  /// Leaves only the fixes that are wanted and can be made.
  Error select(bool KeepsPaths) {
    Comments = findSuppressions(Tree, Findings, Rules);
    Expected<Objections> Unwanted = findUnwanted(Findings, Rules, In.Since);
    if (!Unwanted)
      return Unwanted.takeError();
    llvm::append_range(Comments.Raised, *Unwanted);
    for (const Finding &F : Findings)
      if (KeepsPaths && F.isFixable() && !F.Proposed->Operations.empty())
        Comments.Raised.push_back({F, {Reason::NotSelected}});
    Findings = refuseImpossible(decide(std::move(Findings), Comments.Raised), Tree, Options, Mode);
    if (Options.IsWanted)
      Findings = keepWantedFixes(std::move(Findings), Options.IsWanted);
    return Error::success();
  }

  Error report() {
    Report &Outcome = Done.Outcome = describeRun(*Done.Parsed, Tree, In.Commands, In.Tools, Rules);
    Outcome.Mode = Mode;
    Outcome.Units += Inline.Units + Ported.countSources();
    llvm::append_range(Outcome.Failures, Inline.Failures);
    llvm::append_range(Outcome.Notes, In.Notes);
    Outcome.Findings = std::move(Findings);
    Outcome.Mistakes = std::move(Comments.Faulty);
    // Python code is work enough for a run, unless it comes with sources that cannot be read.
    auto IsFolder = [](const SkippedPath &S) { return isDirectory(S.Path); };
    if (isFirst() && !(llvm::all_of(Outcome.Skipped, IsFolder) && hasPythonClients(Tree, Rules)))
      if (Error Failed = requireSources(Options.Files, Outcome))
        return Failed;
    if (std::string Other = describeOtherPython(Tree, In.Tools, Rules);
        !Other.empty() && Options.Libraries.Interface != Abi::Stable)
      Outcome.Notes.push_back(std::move(Other));
    // A unit that did not parse may hide the use that a comment or a rule is there for.
    if (Outcome.Failures.empty()) {
      Outcome.Remarks = std::move(Comments.Unused);
      if (std::string Idle = describeIdleRules(*Done.Parsed, Outcome.Findings, Rules);
          !Idle.empty() && !Tree.isPartial() && !parses().empty())
        Outcome.Notes.push_back(std::move(Idle));
    }
    return Error::success();
  }

  /// Returns the parses whose errors the fixes remove.
  std::vector<const Parse *> verifyFixes() {
    Report &Outcome = Done.Outcome;
    // Text that is being typed is full of errors, and its author does not wait to hear their
    // causes.
    if (!Parsing.Verifies && (In.OnDisk || !fixesMayRemoveErrors(parses(), Outcome.Findings, Tree)))
      return {};
    Verified Result =
        verify(Outcome.Findings, parses(), Tree, In.Tools, Parser, Headers, Options.Verifying);
    Outcome.VerifiedFixes.insert_range(acceptedFixes(Result.Findings));
    Done.RemovesErrors = Result.RemovesErrors;
    if (Mode != RunMode::Check) {
      Outcome.Findings = std::move(Result.Findings);
      Done.Rewrites = applyFixes(acceptedFixes(Outcome.Findings));
      llvm::for_each(Done.Rewrites, alignBackslashes);
    }
    return std::move(Result.CleanAfterFixes);
  }

  const Project &Tree;
  RunInputs &In;
  const Settings &Options;
  const RuleSet &Rules;
  const RunMode Mode;
  UnitMaker Maker;
  const Extensions Ported;
  const ParseOptions Parsing;
  ParseScheduler Parser;
  HeaderIndex Headers;

  Pass Done;
  std::vector<Finding> Findings;
  /// What the C++ in Python strings has given.
  Report Inline;
  Obstacles InTheWay;
  Suppressions Comments;
};

} // namespace

Expected<Pass> runPass(const Project &Tree, RunInputs &In, const Settings &Options,
                       const RuleSet &Rules, RunMode Mode, bool KeepsPaths) {
  return PassSteps(Tree, In, Options, Rules, Mode).run(KeepsPaths);
}

Error runPassForShard(RunInputs &In, const Settings &Options, const RuleSet &Rules, Shard Which,
                      StringRef Folder) {
  return PassSteps(In.Tree, In, Options, Rules, RunMode::Check).runShard(Which, Folder);
}

} // namespace tensorlift::codemod
