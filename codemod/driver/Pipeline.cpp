#include "driver/Pipeline.h"

#include "edits/Format.h"
#include "findings/BuildScripts.h"
#include "findings/Dependencies.h"
#include "findings/Guesses.h"
#include "findings/Judge.h"
#include "findings/Relevance.h"
#include "findings/Variants.h"
#include "gate/Coverage.h"
#include "gate/Suppressions.h"
#include "support/Files.h"
#include "support/Text.h"
#include "verify/Verify.h"
#include "write/Write.h"

#include "llvm/ADT/StringExtras.h"

namespace tensorlift::codemod {
namespace {

/// Each round can open one more level of nested conditions.
constexpr unsigned MaxVariantRounds = 6;
/// Each round can find one more macro that a unit needs.
constexpr unsigned MaxGuessRounds = 3;
/// So few cost little, and their errors are worth knowing.
constexpr size_t MaxUnitsAlwaysParsed = 50;
constexpr size_t MaxItemsShown = 3;

std::vector<Evidence> parseEach(Analyzer &Parser, ArrayRef<const Unit *> Units, StringRef Label) {
  std::vector<ParseJob> Jobs;
  for (const Unit *U : Units)
    Jobs.push_back({U});
  return Parser.run(Jobs, Label);
}

std::string identityOf(ArrayRef<Unit> Units, Analyzer &Parser) {
  std::string Identity;
  for (const Unit &U : Units)
    Identity += Parser.identityOf(U);
  return cacheKey(Identity);
}

Strings shortened(Strings Items, StringRef Noun) {
  if (size_t Total = Items.size(); Total > MaxItemsShown) {
    Items.resize(MaxItemsShown);
    Items.push_back("and " + counted(Total - MaxItemsShown, Noun));
  }
  return Items;
}

Strings causesOf(const Evidence &Seen) {
  if (!Seen.Failure.empty())
    return {Seen.Failure};
  // After a missing header, the other errors are only its echo.
  bool MissesHeader = !Seen.damage()->MissingHeader.empty();
  Strings Causes;
  for (const Problem &E : Seen.Problems)
    if (!E.Harmless && MissesHeader != E.MissingHeader.empty())
      appendUnique(Causes, E.Where.empty() ? E.Message : E.Where + ": " + E.Message);
  return shortened(std::move(Causes), "more error");
}

std::string describeTarget(const Toolchain &Tools, bool UsesCuda) {
  std::string Text = "no PyTorch";
  if (const std::optional<Torch> &T = Tools.Target)
    Text = "PyTorch " + (T->Version.empty() ? "" : T->Version.getAsString() + " ") + "(" +
           T->IncludeDir + ")";
  if (UsesCuda && Tools.Cuda)
    Text += " and CUDA " + Tools.Cuda->versionText();
  else if (UsesCuda)
    Text += " and stand-in CUDA headers";
  return Text;
}

} // namespace

Error Pipeline::findInputs(Database &Commands) {
  if (Error Failed = Project::open(Given.Files).moveInto(Tree))
    return Failed;
  if (!Given.BaselinePath.empty())
    if (Error Failed =
            Baseline::read(Given.BaselinePath, Rules, Given.UpdateBaseline).moveInto(Accepted))
      return Failed;
  if (!Given.Since.empty())
    if (Error Failed = linesChangedSince(Given.Since, Tree.roots().front()).moveInto(Changed))
      return failure("--since " + Given.Since + ": " + toString(std::move(Failed)));
  if (Error Failed = findDatabase(Given.DatabaseDir, Tree).moveInto(Commands))
    return Failed;
  if (Error Failed = findToolchain(Given.Cuda).moveInto(Tools))
    return Failed;
  return findTorch(Given.Torch.empty() ? torchNamedIn(Commands) : Given.Torch)
      .moveInto(Tools.Target);
}

std::vector<Unit> Pipeline::unitsThatMatter(const UnitMaker &Maker) {
  std::vector<Unit> Units = Maker.units();
  Relevance Judged(Rules);
  if (Units.size() > MaxUnitsAlwaysParsed)
    Irrelevant = std::erase_if(Units, [&](const Unit &U) { return !Judged.canMatter(U); });
  return Units;
}

Error Pipeline::parseAll(const UnitMaker &Maker, Analyzer &Parser, StringRef MergeDir) {
  std::vector<Unit> Units = unitsThatMatter(Maker);
  Expected<std::vector<Evidence>> Results =
      MergeDir.empty()
          ? parseEach(Parser, llvm::to_vector(llvm::make_pointer_range(Units)), "Analysing")
          : mergeShards(MergeDir, identityOf(Units, Parser), Units.size());
  if (!Results)
    return Results.takeError();
  Parses.clear();
  for (auto [U, Seen] : llvm::zip_equal(Units, *Results)) {
    // A file that only a computed include leads to is no part of the shards' identity.
    if (!MergeDir.empty())
      checkSnapshots(Seen, Tree, {});
    Parses.push_back({std::move(U), std::move(Seen)});
  }
  return dropUnusableToolkit(Parser) ? parseAll(Maker, Parser, "") : Error::success();
}

/// A toolkit that Clang cannot read fails every CUDA file in its own way. An empty file tells.
bool Pipeline::dropUnusableToolkit(Analyzer &Parser) {
  auto Failed = llvm::find_if(Parses, [](const Parse &Done) {
    const Problem *First = Done.Seen.damage();
    return Done.Parsed.Lang == Language::Cuda && First && First->InLibrary;
  });
  if (!Tools.Cuda || Failed == Parses.end())
    return false;
  SourceFile Empty("/tensorlift-empty.cu", "", Standing::Foreign);
  Unit Probe;
  Probe.Main = &Empty;
  Probe.Reaches = {&Empty};
  Probe.Lang = Language::Cuda;
  Probe.Options.Standard = Failed->Parsed.Options.Standard;
  Evidence Seen = parseEach(Parser, &Probe, "Checking CUDA").front();
  if (Seen.isComplete())
    return false;
  Outcome.Notes.push_back(
      "the CUDA toolkit in " + Tools.Cuda->IncludeDir +
      " fails on an empty file, so stand-in headers take its place: " + causesOf(Seen).front());
  Tools.Cuda.reset();
  return true;
}

void Pipeline::guessAgain(Analyzer &Parser) {
  auto Open = llvm::to_vector(llvm::make_pointer_range(Parses));
  for (unsigned Round = 0; Round != MaxGuessRounds; ++Round) {
    std::vector<Unit> Guesses;
    std::vector<Parse *> Owners;
    for (Parse *Failed : std::exchange(Open, {})) {
      llvm::append_range(Guesses, secondGuesses(*Failed, Tree, Rules));
      Owners.resize(Guesses.size(), Failed);
    }
    std::vector<Evidence> Results =
        parseEach(Parser, llvm::to_vector(llvm::make_pointer_range(Guesses)), "Trying other flags");
    for (auto [Owner, Guess, Seen] : llvm::zip_equal(Owners, Guesses, Results))
      if (adoptGuess(*Owner, std::move(Guess), std::move(Seen)) && !llvm::is_contained(Open, Owner))
        Open.push_back(Owner);
  }
  llvm::append_range(Outcome.Notes, describeGuesses(Parses));
}

void Pipeline::parseVariants(const UnitMaker &Maker, Analyzer &Parser) {
  for (unsigned Round = 0; Round != MaxVariantRounds; ++Round) {
    std::vector<Variant> Variants = nextVariants(survey(Tree, Parses, Rules), Parses, Maker, Rules);
    if (Variants.empty())
      return;
    auto Units = llvm::map_to_vector(Variants, [](const Variant &V) { return &V.Parsed; });
    std::vector<Evidence> Results = parseEach(Parser, Units, "Analysing other configurations");
    for (auto [V, Seen] : llvm::zip_equal(Variants, Results)) {
      bool Discarded = !succeeded(Seen, V.Base);
      Parses.push_back({std::move(V.Parsed), std::move(Seen), Discarded});
    }
  }
}

void Pipeline::passOverUnwanted() {
  auto IsSelected = [&](const Finding &F) {
    // An unresolved name could be a use of any rule that looks for it.
    return llvm::any_of(F.Is == Status::Unresolved ? Rules.triggeredBy(F.Matched->trigger())
                                                   : ArrayRef(F.Matched),
                        [&](const Rule *R) { return Rules.isSelected(*R); });
  };
  auto IsChanged = [&](const Finding &F) {
    auto It = Changed->find(F.File->Path);
    unsigned Line = 1 + StringRef(F.File->Text).take_front(F.Offset).count('\n');
    return It != Changed->end() && llvm::any_of(It->second, [&](LineRange Lines) {
             return Lines.first <= Line && Line <= Lines.second;
           });
  };
  for (Finding &F : Outcome.Findings)
    if (!IsSelected(F) || (Changed && !IsChanged(F)))
      F.settle(Status::Ignored, "");
}

void Pipeline::findAll() {
  Policy Allowed{Given.UnsafeFixes, Tools.Target ? Tools.Target->Version : llvm::VersionTuple()};
  if (!Given.MinTorch.empty() &&
      (Allowed.OldestVersion.empty() || Given.MinTorch < Allowed.OldestVersion))
    Allowed.OldestVersion = Given.MinTorch;
  Outcome.Findings = judge(survey(Tree, Parses, Rules), Parses, Tree, Rules, Allowed);
  llvm::append_range(Outcome.Findings,
                     findInBuildScripts(Tree, Parses, Tools, Rules, !Given.MinTorch.empty()));
  sortFindings(Outcome.Findings);
  std::vector<const SourceFile *> GivenFiles;
  for (StringRef Path : Tree.files())
    if (Tree.standingOf(Path) == Standing::Given)
      GivenFiles.push_back(&Tree.file(Path));
  applySuppressions(GivenFiles, Rules, Outcome);
  passOverUnwanted();
  dropConflicts(Outcome.Findings);
  if (Outcome.Did == Report::Fix)
    for (Finding &F : Outcome.Findings)
      if (std::string Obstacle = F.isFixable() ? obstacleToWriting(*F.File) : ""; !Obstacle.empty())
        F.settle(Status::Manual, std::move(Obstacle));
  enforceDependencies(Outcome.Findings);
}

/// A misspelt name in a user's rule would otherwise look like a clean project.
void Pipeline::noteIdleRules() {
  llvm::StringSet<> Working, Spelled;
  for (const Parse &Done : Parses) {
    Working.insert_range(Done.Seen.Declared);
    for (const FileEvidence &File : Done.Seen.Files)
      for (const Sighting &S : File.Sightings)
        Spelled.insert(S.Name);
  }
  for (const Finding &F : Outcome.Findings)
    if (!F.Witnesses.empty())
      Working.insert(F.Matched->Id);
  Strings Idle;
  for (const Rule *R : Rules.active())
    if (!R->Builtin && !R->External && R->Kind <= RuleKind::Macro && !Working.contains(R->Id) &&
        (Irrelevant == 0 || Spelled.contains(R->trigger())))
      Idle.push_back("'" + R->Subject + "' (" + R->Id + ")");
  if (!Idle.empty())
    Outcome.Notes.push_back("a rule can match nothing, since no file declares " +
                            llvm::join(shortened(std::move(Idle), "more name"), ", "));
}

void Pipeline::describeRun(const Database &Commands) {
  std::map<std::string, Strings> Failures;
  bool UsesCuda = false, UsesTorch = false;
  Outcome.Units = Irrelevant;
  for (const Parse &Done : Parses) {
    UsesCuda |= Done.Parsed.UsesCuda;
    UsesTorch |= Done.Parsed.UsesTorch;
    Outcome.Units += !Done.Parsed.Speculative;
    if (!Done.Parsed.Speculative && !Done.Seen.isComplete() &&
        Done.Parsed.Main->Stands != Standing::Excluded)
      Failures.try_emplace(Done.Parsed.Main->Path, causesOf(Done.Seen));
  }
  for (StringRef Path : Tree.files())
    if (Tree.standingOf(Path) == Standing::Given &&
        (!Path.ends_with(".py") || Path.ends_with("/setup.py")) && !Tree.file(Path).Refusal.empty())
      Failures.try_emplace(Path.str(), Strings{Tree.file(Path).Refusal});
  for (auto &[Path, Causes] : Failures)
    Outcome.Failures.push_back({Path, std::move(Causes)});

  Outcome.Target = describeTarget(Tools, UsesCuda);
  Outcome.Skipped = Tree.skipped();
  if (UsesTorch && !Tools.Target && Given.Torch.empty())
    Outcome.Notes.emplace_back("the code needs PyTorch, and the active Python has none; install "
                               "it, or name a Python or a libtorch folder with --torch");
  if (!Commands.Path.empty())
    Outcome.Notes.push_back("commands come from " + displayPath(Commands.Path));
  if (!Commands.Vanished.empty())
    Outcome.Notes.push_back("the database lists files that do not exist, from " +
                            llvm::join(ArrayRef(Commands.Vanished).take_front(3), ", "));
  if (Tree.isPartial())
    Outcome.Notes.emplace_back("the evidence is partial: of the project's other files, only those "
                               "that include a given file were read, and none is edited");
}

void Pipeline::prepareEdits(Analyzer &Parser) {
  std::vector<const Parse *> Healed =
      verify(Outcome.Findings, Parses, Tree, Parser, Given.QuickVerify);
  // Errors that the edits remove were only legacy uses, provided that they hid nothing else.
  for (const Parse *Unit :
       Outcome.Did == Report::Check ? ArrayRef<const Parse *>() : ArrayRef(Healed))
    if (llvm::none_of(Outcome.Findings, [&](const Finding &F) {
          return F.MayBeHidden && llvm::is_contained(Unit->Parsed.Reaches, F.File);
        }))
      std::erase_if(Outcome.Failures,
                    [&](const Failure &F) { return F.Path == Unit->Parsed.Main->Path; });
  Rewrites = applyEdits(fixableAmong(Outcome.Findings));
  if (Given.FormatEdits)
    for (Rewrite &R : Rewrites)
      if (Error Failed = formatEdits(R))
        Outcome.Notes.push_back(displayPath(R.File->Path) +
                                " is not formatted: " + toString(std::move(Failed)));
}

Error Pipeline::runShard(Shard Which, StringRef Folder) {
  Database Commands;
  if (Error Failed = findInputs(Commands))
    return Failed;
  Analyzer Parser(Tree, Tools, Rules, Given.Parsing);
  std::vector<Unit> Units = unitsThatMatter({Tree, Commands, Tools, Given.CompilerFlags});
  std::vector<const Unit *> Own;
  for (auto [Index, U] : llvm::enumerate(Units))
    if (Which.holds(Index))
      Own.push_back(&U);
  return writeShard(Folder, Which, identityOf(Units, Parser), parseEach(Parser, Own, "Analysing"));
}

Error Pipeline::run(Report::Mode Mode) {
  Outcome.Did = Mode;
  Database Commands;
  if (Error Failed = findInputs(Commands))
    return Failed;

  UnitMaker Maker(Tree, Commands, Tools, Given.CompilerFlags);
  Analyzer Parser(Tree, Tools, Rules, Given.Parsing);
  if (Error Failed = parseAll(Maker, Parser, Given.MergeDir))
    return Failed;
  guessAgain(Parser);
  parseVariants(Maker, Parser);

  describeRun(Commands);
  findAll();
  if (Error Failed = requireSources(Given.Files, Outcome))
    return Failed;
  if (!Tree.isPartial() && !Parses.empty() && Outcome.Failures.empty())
    noteIdleRules();
  if (Mode != Report::Check || Given.AlwaysVerify)
    prepareEdits(Parser);
  if (Given.Parsing.Verbose)
    Outcome.Notes.push_back(
        std::to_string(Parser.Precompiled) + " of " + counted(Parser.Parses, "parse") +
        " used a precompiled header, and " + std::to_string(Parser.Forked) +
        " shared their start; the cache saved " + std::to_string(Parser.Recalled) + " more, and " +
        counted(Irrelevant, "file") + " had no old name");

  if (Given.UpdateBaseline)
    if (Error Failed = Accepted->update(Tree, Rules, Outcome))
      return Failed;
  if (Accepted) {
    Accepted->apply(Tree, Rules, Outcome);
    Accepted->follow(Rewrites, Outcome);
  }
  return Mode == Report::Fix ? writeFiles(Rewrites) : Error::success();
}

} // namespace tensorlift::codemod
