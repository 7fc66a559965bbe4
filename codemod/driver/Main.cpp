// The command line.

#include "driver/Commands.h"
#include "driver/Config.h"
#include "launch/Commands.h"
#include "rules/PackReader.h"
#include "support/Files.h"
#include "support/Programs.h"
#include "support/Text.h"

#include "clang/Basic/Version.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace tensorlift::codemod;
namespace cl = llvm::cl;

namespace {

constexpr int BadRun = 2;

/// A position in `OutputFormats`.
enum class FormatIndex : size_t {};

cl::OptionCategory Category("Options");
cl::SubCommand Check("check", "Report legacy uses; write nothing");
cl::SubCommand FixCommand("fix", "Rewrite legacy uses in place");
cl::SubCommand Explain("rules", "List the rules, or explain one");
cl::SubCommand Test("test-rules", "Run a pack's own examples");
cl::SubCommand Complete("completion", "Print the completion script for bash, fish or zsh");
cl::SubCommandGroup Running = {&Check, &FixCommand};
cl::SubCommandGroup Parsing = {&Check, &FixCommand, &Test};
cl::SubCommandGroup WithRules = {&Check, &FixCommand, &Explain};

cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...] [-- compiler flags]"),
                            cl::sub(Running), cl::cat(Category));
cl::opt<std::string> RuleId(cl::Positional, cl::desc("[PACK | ID]"), cl::sub(Explain),
                            cl::cat(Category));
cl::opt<std::string> PackFile(cl::Positional, cl::Required, cl::desc("FILE [-- compiler flags]"),
                              cl::sub(Test), cl::cat(Category));
cl::opt<std::string> Shell(cl::Positional, cl::Required, cl::desc("SHELL"), cl::sub(Complete),
                           cl::cat(Category));

cl::extrahelp Examples(R"(
EXAMPLES:

  tensorlift fix .                       Port the extension in this folder
  tensorlift fix --diff src -- -DFAST    Show the edits for one folder, with a compiler flag
  tensorlift exec -- pip install .       Build old code without changing it
  tensorlift rules aten/data             Explain a rule
  tensorlift check --baseline accepted   Fail only on new uses; --update-baseline creates the file

The status of check and fix is 0 if no legacy use remains, 1 if some do, and 2 after an error.
)");

cl::opt<std::string> TorchChoice("torch", cl::value_desc("T"),
                                 cl::desc("A Python interpreter, a libtorch folder or 'none' "
                                          "(default: the active Python's PyTorch)"),
                                 cl::sub(Parsing), cl::cat(Category));
cl::opt<std::string> MinTorch("min-torch", cl::value_desc("VERSION"),
                              cl::desc("Keep the result building with this older PyTorch too"),
                              cl::sub(Running), cl::cat(Category));
cl::list<std::string>
    MinVersions("min-version", cl::value_desc("LIBRARY=VERSION"),
                cl::desc("Keep it building with this older version of a pack's target"),
                cl::sub(Running), cl::cat(Category));
cl::opt<std::string> CudaChoice("cuda", cl::value_desc("DIR"),
                                cl::desc("The CUDA toolkit, or 'none' for stand-in headers"),
                                cl::sub(Parsing), cl::cat(Category));
cl::list<std::string> PackFiles("rules", cl::value_desc("FILE"),
                                cl::desc("Add a pack to the built-in ones; repeatable"),
                                cl::sub(WithRules), cl::cat(Category));
cl::list<std::string> Enabled("enable", cl::value_desc("ID"), cl::CommaSeparated,
                              cl::desc("Turn on rules that are off by default; takes globs"),
                              cl::sub(Running), cl::cat(Category));
cl::list<std::string> Selected("select", cl::value_desc("ID"), cl::CommaSeparated,
                               cl::desc("Report only these rules; takes packs and globs"),
                               cl::sub(Running), cl::cat(Category));
cl::list<std::string> Ignored("ignore", cl::value_desc("ID"), cl::CommaSeparated,
                              cl::desc("Do not report these rules; takes packs and globs"),
                              cl::sub(Running), cl::cat(Category));
cl::opt<std::string> BaselinePath("baseline", cl::value_desc("FILE"),
                                  cl::desc("Accept the uses recorded in FILE"), cl::sub(Running),
                                  cl::cat(Category));
cl::opt<bool> UpdateBaseline("update-baseline", cl::desc("Record today's uses in the baseline"),
                             cl::sub(Check), cl::cat(Category));
cl::opt<std::string> Since("since", cl::value_desc("REF"),
                           cl::desc("Only the lines changed since this git revision"),
                           cl::sub(Running), cl::cat(Category));
cl::opt<bool> ForceExclude("force-exclude",
                           cl::desc("Skip third-party and ignored files even when they are named"),
                           cl::sub(Running), cl::cat(Category));
cl::opt<bool> Statistics("statistics", cl::desc("Print counts by rule in place of the findings"),
                         cl::sub(Running), cl::cat(Category));
cl::opt<bool> FormatEdits("format-edits",
                          cl::desc("Run the project's clang-format on changed lines"),
                          cl::sub(FixCommand), cl::cat(Category));
cl::opt<bool> UnsafeFixes("unsafe-fixes", cl::desc("Also make the fixes that can change behaviour"),
                          cl::sub(Running), cl::cat(Category));
cl::opt<bool> Compile("compile",
                      cl::desc("Also have your own C++ compiler and nvcc judge each unit"),
                      cl::sub(Running), cl::cat(Category));
cl::opt<bool> Diff("diff", cl::desc("Print a patch and write nothing"), cl::sub(FixCommand),
                   cl::cat(Category));
cl::opt<std::string> DatabaseDir("p", cl::value_desc("DIR"),
                                 cl::desc("Where compile_commands.json is"), cl::sub(Running),
                                 cl::cat(Category));
cl::opt<FormatIndex> FormatChoice("format", cl::desc("The format of the report"), cl::sub(Running),
                                  cl::cat(Category));
cl::opt<bool> AsJson("json", cl::desc("Print the rules as JSON"), cl::sub(Explain),
                     cl::cat(Category));
cl::opt<unsigned> Jobs("j", cl::Prefix, cl::value_desc("N"),
                       cl::desc("Parallel jobs (default: by cores and memory)"), cl::sub(Parsing),
                       cl::cat(Category));
cl::alias LongJobs("jobs", cl::aliasopt(Jobs), cl::desc("The same as -j"));
cl::opt<unsigned> Timeout("timeout", cl::init(WorkerLimits().Seconds), cl::value_desc("SECONDS"),
                          cl::desc("The time limit for one parse (default: 600; 0 for none)"),
                          cl::sub(Parsing), cl::cat(Category));
cl::opt<std::string> CacheDir("cache-dir", cl::value_desc("DIR"),
                              cl::desc("Where to keep precompiled headers and results"),
                              cl::sub(Parsing), cl::cat(Category));
cl::opt<bool> NoCache("no-cache", cl::desc("Neither read nor write the cache"), cl::sub(Parsing),
                      cl::cat(Category));
cl::opt<std::string> ShardChoice("shard", cl::value_desc("K/N"),
                                 cl::desc("Parse one part of the project, and write its evidence"),
                                 cl::sub(Check), cl::cat(Category));
cl::opt<std::string> EvidenceDir("evidence", cl::value_desc("DIR"),
                                 cl::desc("Where --shard writes"), cl::sub(Check),
                                 cl::cat(Category));
cl::opt<std::string> MergeDir("merge", cl::value_desc("DIR"),
                              cl::desc("Take the evidence from the shards in DIR"),
                              cl::sub(Running), cl::cat(Category));
cl::opt<bool> Verbose("verbose", cl::desc("Print the Clang command of each parse"),
                      cl::sub(Parsing), cl::cat(Category));

/// --select takes the place of the configuration's list; the other options add to theirs.
Expected<RuleSet> loadRules(Config Project) {
  Expected<std::vector<Pack>> Packs = readBuiltinPacks();
  if (!Packs)
    return Packs.takeError();
  for (std::string &Path : Project.Packs)
    Path = displayPath(Path);
  for (const std::string &Path : PackFiles)
    if (!llvm::is_contained(Project.Packs, displayPath(realPath(Path))))
      Project.Packs.push_back(Path);
  for (const std::string &Path : Project.Packs)
    if (Error Failed = readPack(Path).moveInto(Packs->emplace_back()))
      return Failed;

  Selection &Chosen = Project.Rules;
  if (!Selected.empty())
    Chosen.Select.clear();
  auto Add = [](const cl::list<std::string> &Option, std::vector<RuleGlob> &Globs) {
    for (const std::string &Text : Option)
      Globs.push_back({Text, "--" + Option.ArgStr.str()});
  };
  Add(Selected, Chosen.Select);
  Add(Ignored, Chosen.Ignore);
  Add(Enabled, Chosen.Enable);
  return RuleSet::create(std::move(*Packs), std::move(Chosen));
}

std::string cacheDirectory() {
  llvm::SmallString<128> UserCache;
  if (NoCache)
    return "";
  if (!CacheDir.empty())
    return realPath(CacheDir);
  return llvm::sys::path::cache_directory(UserCache) ? joinPath(UserCache, "tensorlift") : "";
}

const OutputFormat &outputFormat() {
  return OutputFormats[static_cast<size_t>(FormatChoice.getValue())];
}

Expected<LibraryOptions> makeLibraryOptions(const Config &Project) {
  LibraryOptions Options{TorchChoice.empty() ? Project.Torch : TorchChoice, CudaChoice, {}};
  if (!Paths.empty())
    Options.Project = Paths.front();
  if (!Project.MinTorch.empty())
    Options.MinVersions[TorchLibrary.str()] = Project.MinTorch;
  if (!MinTorch.empty() && Options.MinVersions[TorchLibrary.str()].tryParse(MinTorch))
    return failure("--min-torch " + MinTorch + ": expected a version such as 1.13");
  for (StringRef Text : MinVersions)
    if (auto [Library, Version] = Text.rsplit('=');
        Options.MinVersions[Library.str()].tryParse(Version))
      return failure("--min-version " + Text +
                     ": expected a library and a version, as in Acme=1.2");
  return Options;
}

Expected<Settings> makeSettings(const Config &Project, ArrayRef<std::string> CompilerFlags) {
  if (UpdateBaseline && (BaselinePath.empty() || !Since.empty()))
    return failure("--update-baseline needs --baseline FILE, and does not go with --since");
  if (FormatChoice != FormatIndex() && (Statistics || Diff))
    return failure("--format does not go with --statistics or --diff");
  Settings Options;
  Flags Typed;
  if (Error Failed = translateArguments(Project.Flags, parentPath(Project.Path))
                         .moveInto(Options.CompilerFlags))
    return Failed;
  if (Error Failed = translateArguments(CompilerFlags, realPath(".")).moveInto(Typed))
    return Failed;
  Options.CompilerFlags.append(Typed);
  Options.Files = {Paths, Project.Exclude, ForceExclude};
  if (Error Failed = makeLibraryOptions(Project).moveInto(Options.Libraries))
    return Failed;
  Options.DatabaseDir = DatabaseDir;
  Options.Since = Since;
  Options.MergeDir = MergeDir;
  Options.BaselinePath = BaselinePath;
  Options.UpdateBaseline = UpdateBaseline;
  Options.UnsafeFixes = UnsafeFixes;
  Options.FormatEdits = FormatEdits;
  Options.ExportsFixes = outputFormat().ExportsFixes;
  Options.Parsing = {{Jobs != 0 ? Jobs : defaultJobs(), Timeout}, cacheDirectory(), Verbose};
  return Options;
}

/// The first GPU that PyTorch's builder is asked to build for: 86 for "8.6+PTX;9.0". Zero if none.
unsigned requestedGpu() {
  const std::string List = environment("TORCH_CUDA_ARCH_LIST");
  StringRef Rest = StringRef(List).ltrim();
  unsigned Major = 0, Minor = 0;
  if (Rest.consumeInteger(10, Major) || !Rest.consume_front(".") || Rest.consumeInteger(10, Minor))
    return 0;
  return 10 * Major + Minor;
}

Expected<int> runShardCommand(const Settings &Options, const RuleSet &Rules) {
  if (ShardChoice.empty() || EvidenceDir.empty() || !MergeDir.empty())
    return failure("--shard K/N and --evidence DIR go together, and not with --merge");
  if (Compile)
    return failure("--compile does not go with --shard; give it to the run with --merge");
  Expected<Shard> Which = Shard::parse(ShardChoice);
  if (!Which)
    return Which.takeError();
  if (Error Failed = runShard(Options, Rules, *Which, EvidenceDir))
    return Failed;
  return 0;
}

Expected<int> printCompletion() {
  std::string Script = readFileOrEmpty(resourcePath("completions/tensorlift." + Shell));
  if (Script.empty())
    return failure("no completion for '" + Shell + "'; expected bash, fish or zsh");
  llvm::outs() << Script;
  return 0;
}

Expected<int> runCommand(const Strings &CompilerFlags) {
  if (std::optional<Expected<int>> Status = runLaunchCommand(CompilerFlags))
    return std::move(*Status);
  if (Complete)
    return printCompletion();
  if (!Check && !FixCommand && !Explain && !Test)
    return failure("expected a command such as check or fix; see --help");
  if (Paths.empty() && !Test)
    Paths.push_back(".");
  Expected<Config> Project = Test ? Config() : findConfig(Paths);
  if (!Project)
    return Project.takeError();
  Expected<Settings> Options = makeSettings(*Project, CompilerFlags);
  if (!Options)
    return Options.takeError();
  if (Test)
    return runTestRules(PackFile, std::move(*Options));
  Expected<RuleSet> Rules = loadRules(std::move(*Project));
  if (!Rules)
    return Rules.takeError();
  if (Explain)
    return runRules(*Rules, RuleId, AsJson);
  if (!ShardChoice.empty() || !EvidenceDir.empty())
    return runShardCommand(*Options, *Rules);
  return runCheckOrFix(*Options, *Rules,
                       Check  ? RunMode::Check
                       : Diff ? RunMode::Diff
                              : RunMode::Fix,
                       {Compile, requestedGpu()},
                       Statistics ? printStatistics : outputFormat().Print);
}

bool wantsColor(const raw_ostream &Out) {
  return Out.has_colors() && environment("NO_COLOR").empty();
}

} // namespace

int main(int Argc, const char **Argv) {
  ArrayRef<const char *> Arguments(Argv, Argc);
  ArrayRef<const char *> Own = Arguments.take_until([](StringRef Word) { return Word == "--"; });
  ArrayRef<const char *> Rest = Arguments.drop_front(std::min(Own.size() + 1, Arguments.size()));
  llvm::WithColor::setAutoDetectFunction(wantsColor);
  for (auto [Index, Format] : llvm::enumerate(OutputFormats))
    FormatChoice.getParser().addLiteralOption(Format.Name, FormatIndex(Index), Format.Description);
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "tensorlift " TENSORLIFT_VERSION " (Clang " CLANG_VERSION_STRING ")\n";
  });
  if (!cl::ParseCommandLineOptions(Own.size(), Own.data(),
                                   "Moves C++ and CUDA code from legacy tensor APIs to modern ones",
                                   &llvm::errs()))
    return BadRun;

  Expected<int> Status = runCommand({Rest.begin(), Rest.end()});
  llvm::outs().flush();
  if (Status && llvm::outs().has_error())
    Status = failure("cannot write the output: " + llvm::outs().error().message());
  llvm::outs().clear_error();
  if (Status)
    return *Status;
  llvm::WithColor::error() << printable(toString(Status.takeError())) << '\n';
  return BadRun;
}
