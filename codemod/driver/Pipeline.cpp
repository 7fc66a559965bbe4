#include "driver/Pipeline.h"

#include "driver/RunPass.h"
#include "edits/Format.h"
#include "edits/Recover.h"
#include "edits/Write.h"
#include "support/Files.h"
#include "support/Text.h"
#include "target/ThirdParty.h"

namespace tensorlift::codemod {
namespace {

/// Keeps the headers of libraries from being taken for the project's.
Scope withoutLibraries(Scope Files, ArrayRef<Target> Targets) {
  Files.Landmarks = thirdPartyLandmarks();
  for (const Target &T : Targets) {
    Files.Landmarks.push_back("share/cmake/" + T.Package);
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

/// Returns a note for each file that stays as it is.
Strings formatAll(llvm::MutableArrayRef<Rewrite> Rewrites) {
  Strings Notes;
  for (Rewrite &R : Rewrites)
    if (Error Failed = formatEdits(R))
      Notes.push_back(displayPath(R.Path) + " is not formatted: " + toString(std::move(Failed)));
  return Notes;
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

} // namespace

Error runShard(const Settings &Options, const RuleSet &Rules, Shard Which, StringRef Folder) {
  std::unique_ptr<RunInputs> In;
  if (Error Failed = readInputs(Options, Rules, RunMode::Check).moveInto(In))
    return Failed;
  return runPassForShard(*In, Options, Rules, Which, Folder);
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
