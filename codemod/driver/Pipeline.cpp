#include "driver/Pipeline.h"

#include "abi/Obstacles.h"
#include "driver/PortInline.h"
#include "edits/Backslashes.h"
#include "edits/Format.h"
#include "edits/Recover.h"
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

/// Keeps the targets' own headers from being taken for the project's.
Scope withoutLibraries(Scope Files, ArrayRef<Target> Targets) {
  for (const Target &T : Targets) {
    Files.Packages.push_back(T.Package);
    for (const Strings *Paths : {&T.IncludeDirs, &T.FallbackDirs, &T.Compat.ForcedIncludes,
                                 &T.Compat.FirstDirs, &T.Compat.LastDirs})
      llvm::append_range(Files.LibraryPaths, llvm::map_range(*Paths, realPath));
  }
  return Files;
}

/// Lists the project as it is once any interrupted fix has been finished or undone.
Error openProject(const Settings &Options, const RuleSet &Rules, RunMode Mode, RunInputs &In) {
  Scope Wanted = withoutLibraries(Options.Files, Rules.targets());
  if (Error Failed = Project::open(Wanted).moveInto(In.Tree))
    return Failed;
  std::string Baseline = Options.BaselinePath.empty() ? "" : realPath(Options.BaselinePath);
  if (Error Failed =
          recoverInterruptedFixes(In.Tree, Baseline, Mode == RunMode::Fix).moveInto(In.Notes))
    return Failed;
  return In.Notes.empty() ? Error::success() : Project::open(Wanted).moveInto(In.Tree);
}

void takeOpenFiles(const std::map<std::string, std::string> &OpenFiles, RunInputs &In) {
  std::map<const SourceFile *, StringRef> Unsaved;
  for (const auto &[Path, Text] : OpenFiles)
    if (const SourceFile &File = In.Tree.file(Path);
        File.Owner != Ownership::Foreign && File.Text != Text)
      Unsaved[&File] = Text;
  if (Unsaved.empty())
    return;
  In.OnDisk = std::make_unique<Project>(std::move(In.Tree));
  In.Tree = In.OnDisk->withTexts(Unsaved);
}

Expected<std::unique_ptr<RunInputs>> readInputs(const Settings &Options, const RuleSet &Rules,
                                                RunMode Mode) {
  auto In = std::make_unique<RunInputs>();
  if (Error Failed = openProject(Options, Rules, Mode, *In))
    return Failed;
  takeOpenFiles(Options.OpenFiles, *In);
  if (!Options.BaselinePath.empty())
    if (Error Failed = Baseline::read(Options.BaselinePath, Rules, Options.UpdateBaseline)
                           .moveInto(In->Accepted))
      return Failed;
  if (!Options.Since.empty())
    if (Error Failed = History::since(Options.Since, In->Tree.roots()).moveInto(In->Since))
      return Failed;
  if (Error Failed = findDatabase(Options.DatabaseDir, In->Tree).moveInto(In->Commands))
    return Failed;
  Strings BuildDirs = In->Commands.includeDirs();
  llvm::append_range(BuildDirs, llvm::concat<const std::string>(Options.CompilerFlags.IncludeDirs,
                                                                Options.CompilerFlags.SystemDirs));
  if (Error Failed =
          locateLibraries(Rules.targets(), Options.Libraries, BuildDirs).moveInto(In->Tools))
    return Failed;
  return In;
}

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

/// Returns a note for each file that stays as it is.
Strings formatAll(llvm::MutableArrayRef<Rewrite> Rewrites) {
  Strings Notes;
  for (Rewrite &R : Rewrites)
    if (Error Failed = formatEdits(R))
      Notes.push_back(displayPath(R.Path) + " is not formatted: " + toString(std::move(Failed)));
  return Notes;
}

std::string describe(ParseScheduler::Counts Work, size_t Irrelevant) {
  return std::to_string(Work.Precompiled) + " of " + counted(Work.Parses, "parse") +
         " used a precompiled header, and " + std::to_string(Work.Forked) +
         " shared their start; the cache saved " + std::to_string(Work.Recalled) + " more, and " +
         counted(Irrelevant, "file") + " had no old name";
}

/// Updates the baseline if asked to, marks what it accepts, and keeps it in step with the fixes.
Error applyBaseline(RunResult &Run, const RuleSet &Rules, bool Update) {
  Baseline &Accepted = *Run.Inputs->Accepted;
  Report &Outcome = Run.Outcome;
  if (Update && Outcome.hasErrors())
    Outcome.Notes.emplace_back("the baseline is unchanged, since the run has errors");
  else if (Update)
    if (Error Failed = Accepted.update(Run.Inputs->Tree, Rules, Outcome.Findings))
      return Failed;
  // A unit that did not parse may hide the use that an entry is there for.
  if (std::vector<Remark> Stale = Accepted.apply(Run.Inputs->Tree, Rules, Outcome.Findings);
      Outcome.Failures.empty())
    llvm::append_range(Outcome.Remarks, Stale);

  Rewrite Followed = Accepted.follow(Run.Rewrites);
  if (Followed.Changes.empty())
    return Error::success();
  std::string Name = displayPath(Followed.Path);
  if (std::string Obstacle = obstacleToWriting(*Followed.File); !Obstacle.empty()) {
    Outcome.Notes.push_back(Name + " needs --update-baseline after the fixes: " + Obstacle);
  } else {
    Outcome.Notes.push_back(Name + " changes too, for " +
                            counted(Followed.Changes.size(), "accepted use") +
                            " on an edited line");
    Run.Rewrites.push_back(std::move(Followed));
  }
  return Error::success();
}

/// Goes from the text of `Tree` to the findings, and to new text unless the mode is to check.
Expected<Pass> runPass(const Project &Tree, RunInputs &In, const Settings &Options,
                       const RuleSet &Rules, RunMode Mode, bool KeepsPaths) {
  const bool IsFirst = &Tree == &In.Tree;
  Pass Done;
  UnitMaker Maker(Tree, In.Commands, In.Tools, Options.CompilerFlags);
  const Extensions Ported(Tree, Rules, Maker);
  ParseOptions Parsing = Options.Parsing;
  Parsing.Verifies = Mode != RunMode::Check || Options.ExportsFixes;
  ParseScheduler Parser(Tree, In.Tools, Rules, Parsing);
  HeaderIndex Headers(In.Tools, Rules, Options.CompilerFlags.SystemDirs);
  if (Error Failed = parseProject({Tree, Rules, Maker, Parser, Headers}, In.Tools,
                                  IsFirst ? Options.MergeDir : "")
                         .moveInto(*Done.Parsed))
    return Failed;
  const ParseList &Parses = Done.Parsed->Parses;

  Expected<Report> Inline = portInlineSources(Tree, Options, Rules);
  if (!Inline)
    return Inline.takeError();
  std::vector<Finding> Findings =
      findUses(Tree, In.Tools, *Done.Parsed, Rules, Options.UnsafeFixes);
  Obstacles InTheWay;
  if (!In.Tools.Chosen)
    llvm::append_range(Findings, findUsesOfShims(Findings, Parses, Tree, Rules, In.Tools, Parser));
  else if (Error Failed = findObstacles(Findings, Parses, {Tree, In.Tools, Rules, Options.Parsing})
                              .moveInto(InTheWay))
    return Failed;
  else
    Findings = std::move(InTheWay.Findings);
  llvm::append_range(Findings, Inline->Findings);
  sortFindings(Findings);
  Ported.port(Findings, In.Tools, Parsing);
  Suppressions Comments = findSuppressions(Tree, Findings, Rules);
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

  Report &Outcome = Done.Outcome = describeRun(*Done.Parsed, Tree, In.Commands, In.Tools, Rules);
  Outcome.Mode = Mode;
  Outcome.Units += Inline->Units + Ported.countSources();
  llvm::append_range(Outcome.Failures, Inline->Failures);
  llvm::append_range(Outcome.Notes, In.Notes);
  Outcome.Findings = std::move(Findings);
  Outcome.Mistakes = std::move(Comments.Faulty);
  // Python code is work enough for a run, unless it comes with sources that cannot be read.
  auto IsFolder = [](const SkippedPath &S) { return isDirectory(S.Path); };
  if (IsFirst && !(llvm::all_of(Outcome.Skipped, IsFolder) && hasPythonClients(Tree, Rules)))
    if (Error Failed = requireSources(Options.Files, Outcome))
      return Failed;
  if (std::string Other = describeOtherPython(Tree, In.Tools, Rules);
      !Other.empty() && Options.Libraries.Interface != Abi::Stable)
    Outcome.Notes.push_back(std::move(Other));
  // A unit that did not parse may hide the use that a comment or a rule is there for.
  if (Outcome.Failures.empty()) {
    Outcome.Remarks = std::move(Comments.Unused);
    if (std::string Idle = describeIdleRules(*Done.Parsed, Outcome.Findings, Rules);
        !Idle.empty() && !Tree.isPartial() && !Parses.empty())
      Outcome.Notes.push_back(std::move(Idle));
  }

  std::vector<const Parse *> CleanAfterFixes;
  // Text that is being typed is full of errors, and its author does not wait to hear their causes.
  if (Mode != RunMode::Check || Options.ExportsFixes ||
      (!In.OnDisk && fixesMayRemoveErrors(Parses, Outcome.Findings, Tree))) {
    Verified Result =
        verify(Outcome.Findings, Parses, Tree, In.Tools, Parser, Headers, Options.Verifying);
    Outcome.VerifiedFixes.insert_range(acceptedFixes(Result.Findings));
    Done.RemovesErrors = Result.RemovesErrors;
    CleanAfterFixes = std::move(Result.CleanAfterFixes);
    if (Mode != RunMode::Check) {
      Outcome.Findings = std::move(Result.Findings);
      Done.Rewrites = applyFixes(acceptedFixes(Outcome.Findings));
      llvm::for_each(Done.Rewrites, alignBackslashes);
    }
  }
  if (In.Tools.Chosen)
    describeObstacles(InTheWay, Outcome);
  else
    Done.BrokenUnits = dropExplainedFailures(Outcome, Parses, CleanAfterFixes, Tree);
  if (Options.Parsing.Verbose)
    Outcome.Notes.push_back(describe(Parser.Statistics, Done.Parsed->Irrelevant));

  return Done;
}

} // namespace

Error runShard(const Settings &Options, const RuleSet &Rules, Shard Which, StringRef Folder) {
  std::unique_ptr<RunInputs> In;
  if (Error Failed = readInputs(Options, Rules, RunMode::Check).moveInto(In))
    return Failed;
  UnitMaker Maker(In->Tree, In->Commands, In->Tools, Options.CompilerFlags);
  const Extensions Ported(In->Tree, Rules, Maker);
  ParseScheduler Parser(In->Tree, In->Tools, Rules, Options.Parsing);
  HeaderIndex Headers(In->Tools, Rules, Options.CompilerFlags.SystemDirs);
  return parseShard({In->Tree, Rules, Maker, Parser, Headers}, Which, Folder);
}

Expected<RunResult> runPipeline(const Settings &Options, const RuleSet &Rules, RunMode Mode) {
  RunResult Run;
  if (Error Failed = readInputs(Options, Rules, Mode).moveInto(Run.Inputs))
    return Failed;
  RunInputs &In = *Run.Inputs;
  auto RunPass = [&](const Project &Tree, bool KeepsPaths) {
    return runPass(Tree, In, Options, Rules, Mode, KeepsPaths);
  };
  if (Error Failed = RunPass(In.Tree, /*KeepsPaths=*/false).moveInto<Pass>(Run))
    return Failed;
  if (Error Failed =
          runFurtherPasses(Run, In.Tree, In.Tools, Rules, Options.FurtherPasses, RunPass))
    return Failed;
  Strings &Notes = Run.Outcome.Notes;
  if (!Run.BrokenUnits.empty())
    Notes.push_back(Run.BrokenUnits);
  if (Options.FormatEdits)
    llvm::append_range(Notes, formatAll(Run.Rewrites));

  if (In.Accepted)
    if (Error Failed = applyBaseline(Run, Rules, Options.UpdateBaseline))
      return Failed;
  if (Mode == RunMode::Fix)
    if (Error Failed = writeFiles(Run.Rewrites))
      return Failed;
  return Run;
}

} // namespace tensorlift::codemod
