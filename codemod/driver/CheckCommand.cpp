// `check` and `fix`, which run the same pipeline.

#include "compile/Compile.h"
#include "driver/Commands.h"
#include "driver/Options.h"
#include "edits/Patch.h"
#include "report/Formats.h"
#include "support/Files.h"
#include "support/Programs.h"
#include "support/Text.h"

namespace tensorlift::codemod {
namespace {

/// The first GPU that PyTorch's builder is asked to build for: 86 for "8.6+PTX;9.0". Zero if none.
unsigned requestedGpu() {
  const std::string List = environment("TORCH_CUDA_ARCH_LIST");
  StringRef Rest = StringRef(List).ltrim();
  unsigned Major = 0, Minor = 0;
  if (Rest.consumeInteger(10, Major) || !Rest.consume_front(".") || Rest.consumeInteger(10, Minor))
    return 0;
  return 10 * Major + Minor;
}

/// Has the user's compilers judge all units if `IsAsked`, and otherwise those that Clang refused.
Error compile(RunResult &Run, const Settings &Options, const RuleSet &Rules, bool IsAsked) {
  RunInputs &In = *Run.Inputs;
  // The build has the real toolkit, even if the parses had stand-ins.
  if (!In.Tools.Cuda && IsAsked) {
    Expected<Toolchain> Real =
        findToolchain(Options.Libraries.Cuda == "none" ? "" : Options.Libraries.Cuda);
    if (!Real)
      return Real.takeError();
    In.Tools.Cuda = Real->Cuda;
  }
  const UnitMaker Maker(In.Tree, In.Commands, In.Tools, Options.CompilerFlags);
  auto Built = [&] {
    return findBuiltUnits(*Run.Parsed, Maker, In.Tree, In.Commands, In.Tools, Rules);
  };
  // --verbose is for the parses, unless the compilers were asked for.
  ParseOptions Parsing = Options.Parsing;
  Parsing.Verbose &= IsAsked;
  const CompileContext Context{In.Tree, In.Tools, Parsing, requestedGpu()};
  if (IsAsked)
    return compileUnits(Built(), Run.Rewrites, Context, Run.Outcome);
  confirmFailures(Run.Parsed->Parses, Built, Run.Rewrites, Context, Run.Outcome);
  return Error::success();
}

void printDiff(RunResult &Run, const Settings &Options) {
  std::string Base = patchBase(Run.Rewrites, Options.Files.Paths.front());
  printPatch(Run.Rewrites, Base, llvm::outs());
  if (Base != realPath("."))
    Run.Outcome.Notes.push_back(
        "the patch is for files outside the working directory; run 'git apply' in " +
        displayPath(Base));
}

/// Whether a finding that is listed is on another line now that the fixes are made.
bool hasMovedFindings(const RunResult &Run) {
  return llvm::any_of(Run.Rewrites, [&](const Rewrite &R) {
    const auto First = llvm::find_if(R.Changes, [&](const Rewrite::Change &C) {
      return R.oldText().slice(C.Old.Begin, C.Old.End).count('\n') !=
             StringRef(R.Text).slice(C.New.Begin, C.New.End).count('\n');
    });
    return R.File && First != R.Changes.end() &&
           llvm::any_of(findingsIn(Run.Outcome.Findings, *R.File), [&](const Finding &F) {
             return Run.Outcome.lists(F) && F.Offset >= First->Old.End;
           });
  });
}

/// What the two have in common.
class PipelineCommand : public Subcommand {
protected:
  explicit PipelineCommand(StringRef Name) : Sub(Name) {
    for (auto [Index, Format] : llvm::enumerate(OutputFormats))
      FormatChoice.getParser().addLiteralOption(Format.Name, FormatIndex(Index),
                                                Format.Description);
  }

  Expected<RunSetup> load(const Arguments &Given, RunMode Mode,
                          Abi Interface = Abi::Default) const {
    if (FormatChoice != FormatIndex() && (Statistics || Mode == RunMode::Diff))
      return failure("--format does not go with --statistics or --diff");
    Expected<RunSetup> Setup = Shared.load(Given.Operands.empty() ? Strings{"."} : Given.Operands,
                                           Given.AfterDashes, Interface);
    if (Setup) {
      Setup->Options.Files.ForceExclude = ForceExclude;
      Setup->Options.Since = Since;
      Setup->Options.MergeDir = MergeDir;
      Setup->Options.ExportsFixes = format().ExportsFixes;
    }
    return Setup;
  }

  Expected<int> runAndReport(const RunSetup &Setup, RunMode Mode,
                             StringRef NextIfClean = "") const {
    Expected<RunResult> Run = runPipeline(Setup.Options, Setup.Rules, Mode);
    if (!Run)
      return Run.takeError();
    if (Error Failed = compile(*Run, Setup.Options, Setup.Rules, Compile))
      return Failed;
    if (Mode == RunMode::Diff)
      printDiff(*Run, Setup.Options);
    if (Mode == RunMode::Fix && !Statistics && hasMovedFindings(*Run))
      Run->Outcome.Notes.emplace_back("the fixes have moved some of the lines listed above; "
                                      "'tensorlift check' gives their new numbers");
    if (Setup.Options.UpdateBaseline && !Run->Outcome.hasErrors())
      Run->Outcome.Notes.push_back("recorded " + counted(Run->Outcome.accepted(), "use") + " in " +
                                   Setup.Options.BaselinePath);
    Run->Outcome.NextIfClean = NextIfClean;
    (Statistics ? printStatistics : format().Print)(
        Run->Outcome, Mode == RunMode::Diff ? llvm::errs() : llvm::outs());
    llvm::outs().flush();
    printSummary(Run->Outcome, Setup.Rules, /*CountsByRule=*/!Statistics, llvm::errs());
    return Run->Outcome.exitStatus();
  }

  cl::SubCommand Sub;
  cl::opt<bool> Compile{"compile",
                        cl::desc("Also have your own C++ compiler and nvcc judge each file"),
                        cl::sub(Sub), under(OptionGroup::Report)};

private:
  /// A position in `OutputFormats`.
  enum class FormatIndex : size_t {};

  const OutputFormat &format() const {
    return OutputFormats[static_cast<size_t>(FormatChoice.getValue())];
  }

  ProjectOptions Shared{Sub};
  cl::opt<FormatIndex> FormatChoice{"format", cl::value_desc("FORMAT"),
                                    cl::desc("The format of the report"), cl::sub(Sub),
                                    under(OptionGroup::Report)};
  cl::opt<std::string> Since{"since", cl::value_desc("REF"),
                             cl::desc("Only the lines changed since this git revision"),
                             cl::sub(Sub), under(OptionGroup::Report)};
  cl::opt<bool> ForceExclude{
      "force-exclude", cl::desc("Skip third-party and ignored files even when they are named"),
      cl::sub(Sub), under(OptionGroup::Report)};
  cl::opt<bool> Statistics{"statistics", cl::desc("Print counts by rule in place of the findings"),
                           cl::sub(Sub), under(OptionGroup::Report)};
  cl::opt<std::string> MergeDir{"merge", cl::value_desc("DIR"),
                                cl::desc("Parse nothing that the shards in DIR have parsed"),
                                cl::sub(Sub), under(OptionGroup::Shards)};
};

class CheckCommand : public PipelineCommand {
public:
  CheckCommand() : PipelineCommand("check") {}

  Synopsis synopsis() const override {
    return {
        .Name = "check",
        .Operands = "[PATH...]",
        .AfterDashes = "[-- FLAGS]",
        .Summary = "List the uses of old APIs, and change nothing",
        .Description =
            "Reads the C++, CUDA, Python and build scripts under each PATH, or in this "
            "folder. FLAGS are compiler flags for every file; most projects need none.\n"
            "The exit status is 0 if no old use remains, 1 if some do, and 2 after an error.",
        .Examples = {{"check", "Check this folder"},
                     {"check --statistics", "Count the uses by rule"},
                     {"check --since origin/main", "Check only the lines that a branch changed"},
                     {"check --baseline accepted",
                      "Fail only on new uses; add --update-baseline to create the file"},
                     {"check src -- -DWITH_CUDA", "Check one folder, with a compiler flag"}}};
  }

  Expected<int> run(const Arguments &Given) override {
    Expected<RunSetup> Setup = load(Given, RunMode::Check, Interface);
    if (!Setup)
      return Setup.takeError();
    Settings &Options = Setup->Options;
    if (UpdateBaseline && Options.BaselinePath.empty())
      return failure(
          "--update-baseline needs --baseline FILE, as in --baseline tensorlift.baseline");
    if (UpdateBaseline && !Options.Since.empty())
      return failure("--update-baseline records every use, and does not go with --since");
    Options.UpdateBaseline = UpdateBaseline;
    if (ShardChoice.empty() && EvidenceDir.empty())
      return runAndReport(*Setup, RunMode::Check, nextIfClean());
    if (Error Failed = runOneShard(*Setup))
      return Failed;
    return 0;
  }

private:
  StringRef nextIfClean() const {
    if (UpdateBaseline)
      return "commit the baseline, and run the same command without --update-baseline in CI";
    return Interface == Abi::Stable
               ? "build it, as with 'tensorlift exec --abi stable -- pip wheel --no-deps .'"
               : "";
  }

  Error runOneShard(const RunSetup &Setup) const {
    if (ShardChoice.empty() || EvidenceDir.empty() || !Setup.Options.MergeDir.empty())
      return failure("--shard K/N and --evidence DIR go together, and not with --merge");
    if (Compile)
      return failure("--compile does not go with --shard; give it to the run with --merge");
    Expected<Shard> Which = Shard::parse(ShardChoice);
    return Which ? runShard(Setup.Options, Setup.Rules, *Which, EvidenceDir) : Which.takeError();
  }

  cl::opt<Abi> Interface{
      "abi",
      cl::value_desc("ABI"),
      cl::desc("With 'stable', list what keeps 'exec --abi stable' from building the code"),
      cl::values(clEnumValN(Abi::Default, "default", ""), clEnumValN(Abi::Stable, "stable", "")),
      cl::sub(Sub),
      under(OptionGroup::Report)};
  cl::opt<bool> UpdateBaseline{"update-baseline", cl::desc("Record today's uses in the baseline"),
                               cl::sub(Sub), under(OptionGroup::Report)};
  cl::opt<std::string> ShardChoice{"shard", cl::value_desc("K/N"),
                                   cl::desc("Parse part K of N of the project, and report nothing"),
                                   cl::sub(Sub), under(OptionGroup::Shards)};
  cl::opt<std::string> EvidenceDir{"evidence", cl::value_desc("DIR"),
                                   cl::desc("Where --shard writes what it has found"), cl::sub(Sub),
                                   under(OptionGroup::Shards)};
};

class FixCommand : public PipelineCommand {
public:
  FixCommand() : PipelineCommand("fix") {}

  Synopsis synopsis() const override {
    return {
        .Name = "fix",
        .Operands = "[PATH...]",
        .AfterDashes = "[-- FLAGS]",
        .Summary = "Rewrite the uses of old APIs in place",
        .Description =
            "Edits the C++, CUDA, Python and build scripts under each PATH, or in this "
            "folder. An edit is made only if the code still compiles and means the same; "
            "the other uses are listed for you to edit. FLAGS are compiler flags for every "
            "file; most projects need none.\n"
            "A use that is not fixed is manual if you have to edit it, unresolved if its code was "
            "not compiled and it may be something else, skipped if it is in generated or "
            "third-party code, and deliberate if the project keeps it for other versions.\n"
            "The exit status is 0 if no old use remains, 1 if some do, and 2 after an error.",
        .Examples = {{"fix", "Port the code in this folder"},
                     {"fix --diff", "Show the edits, and write nothing"},
                     {"fix --min-torch 1.13", "Keep the code building with PyTorch 1.13 too"},
                     {"fix --select aten/data", "Make one kind of edit only"},
                     {"fix --compile", "Port it, and have your own compilers confirm the result"}}};
  }

  Expected<int> run(const Arguments &Given) override {
    const RunMode Mode = Diff ? RunMode::Diff : RunMode::Fix;
    Expected<RunSetup> Setup = load(Given, Mode);
    if (!Setup)
      return Setup.takeError();
    Setup->Options.FormatEdits = FormatEdits;
    return runAndReport(*Setup, Mode);
  }

private:
  cl::opt<bool> Diff{"diff", cl::desc("Print a patch and write nothing"), cl::sub(Sub),
                     under(OptionGroup::Fixes)};
  cl::opt<bool> FormatEdits{"format-edits",
                            cl::desc("Run the project's clang-format on changed lines"),
                            cl::sub(Sub), under(OptionGroup::Fixes)};
};

} // namespace

std::unique_ptr<Subcommand> makeCheckCommand() { return std::make_unique<CheckCommand>(); }
std::unique_ptr<Subcommand> makeFixCommand() { return std::make_unique<FixCommand>(); }

} // namespace tensorlift::codemod
