// The command line.

#include "driver/RuleCommands.h"
#include "launch/Commands.h"
#include "report/Patch.h"
#include "rules/PackReader.h"
#include "support/Files.h"
#include "support/Text.h"

#include "clang/Basic/Version.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace tensorlift::codemod;
namespace cl = llvm::cl;

namespace {

constexpr int BadRun = 2;

enum class Format { Text, Json };

cl::OptionCategory Category("Options");
cl::SubCommand Check("check", "Report legacy uses; write nothing");
cl::SubCommand Fix("fix", "Rewrite legacy uses in place");
cl::SubCommand Explain("rules", "List the rules, or explain one");
cl::SubCommand Test("test-rules", "Run a pack's own examples");
cl::SubCommandGroup Running = {&Check, &Fix};
cl::SubCommandGroup Parsing = {&Check, &Fix, &Test};
cl::SubCommandGroup WithRules = {&Check, &Fix, &Explain};

cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...] [-- compiler flags]"),
                            cl::sub(Running), cl::cat(Category));
cl::opt<std::string> RuleId(cl::Positional, cl::desc("[ID]"), cl::sub(Explain), cl::cat(Category));
cl::opt<std::string> PackFile(cl::Positional, cl::Required, cl::desc("FILE [-- compiler flags]"),
                              cl::sub(Test), cl::cat(Category));

cl::opt<std::string> TorchChoice("torch", cl::value_desc("T"),
                                 cl::desc("A Python interpreter, a libtorch folder or 'none' "
                                          "(default: the active Python's PyTorch)"),
                                 cl::sub(Parsing), cl::cat(Category));
cl::opt<std::string> CudaChoice("cuda", cl::value_desc("DIR"),
                                cl::desc("The CUDA toolkit, or 'none' for stand-in headers"),
                                cl::sub(Parsing), cl::cat(Category));
cl::list<std::string> PackFiles("rules", cl::value_desc("FILE"),
                                cl::desc("Add a pack to the built-in ones; repeatable"),
                                cl::sub(WithRules), cl::cat(Category));
cl::list<std::string> Enabled("enable", cl::value_desc("ID"), cl::CommaSeparated,
                              cl::desc("Turn on rules that are off by default; takes globs"),
                              cl::sub(Running), cl::cat(Category));
cl::opt<bool> UnsafeFixes("unsafe-fixes", cl::desc("Also make the fixes that can change behaviour"),
                          cl::sub(Running), cl::cat(Category));
cl::opt<bool> Diff("diff", cl::desc("Print a patch and write nothing"), cl::sub(Fix),
                   cl::cat(Category));
cl::opt<std::string> DatabaseDir("p", cl::value_desc("DIR"),
                                 cl::desc("Where compile_commands.json is"), cl::sub(Running),
                                 cl::cat(Category));
cl::opt<Format> OutputFormat("format", cl::desc("The format of the report"),
                             cl::values(clEnumValN(Format::Text, "text", "Compiler-style findings"),
                                        clEnumValN(Format::Json, "json", "For other programs")),
                             cl::sub(Running), cl::cat(Category));
cl::opt<unsigned> Jobs("j", cl::Prefix, cl::value_desc("N"),
                       cl::desc("Parallel parses (default: by cores and memory)"), cl::sub(Parsing),
                       cl::cat(Category));
cl::opt<unsigned> Timeout("timeout", cl::init(WorkerLimits().Seconds), cl::value_desc("SECONDS"),
                          cl::desc("The time limit for one parse (default: 600; 0 for none)"),
                          cl::sub(Parsing), cl::cat(Category));
cl::opt<std::string> CacheDir("cache-dir", cl::value_desc("DIR"),
                              cl::desc("Where to keep precompiled headers"), cl::sub(Parsing),
                              cl::cat(Category));
cl::opt<bool> NoCache("no-cache", cl::desc("Neither read nor write the cache"), cl::sub(Parsing),
                      cl::cat(Category));
cl::opt<bool> Verbose("verbose", cl::desc("Print the Clang command of each parse"),
                      cl::sub(Parsing), cl::cat(Category));

Expected<RuleSet> loadRules() {
  Expected<std::vector<Pack>> Packs = readBuiltinPacks();
  if (!Packs)
    return Packs.takeError();
  for (const std::string &Path : PackFiles)
    if (Error Failed = readPack(Path).moveInto(Packs->emplace_back()))
      return Failed;
  return RuleSet::create(std::move(*Packs), Enabled);
}

std::string cacheDirectory() {
  llvm::SmallString<128> UserCache;
  if (NoCache)
    return "";
  if (!CacheDir.empty())
    return realPath(CacheDir);
  return llvm::sys::path::cache_directory(UserCache) ? joinPath(UserCache, "tensorlift") : "";
}

Expected<int> runPipeline(Settings Given, const RuleSet &Rules) {
  Given.Paths = Paths.empty() ? Strings{"."} : Paths;
  Pipeline Run(std::move(Given), Rules);
  if (Error Failed = Run.run(Check ? Report::Check : Diff ? Report::Diff : Report::Fix))
    return Failed;
  if (Diff)
    printPatch(Run.Rewrites, llvm::outs());
  raw_ostream &Out = Diff ? llvm::errs() : llvm::outs();
  (OutputFormat == Format::Json ? printJson : printText)(Run.Outcome, Out);
  llvm::outs().flush();
  printSummary(Run.Outcome, Rules, llvm::errs());
  return Run.Outcome.exitStatus();
}

Expected<int> runCommand(Strings CompilerFlags) {
  if (std::optional<Expected<int>> Status = runLaunchCommand(CompilerFlags))
    return std::move(*Status);
  Settings Given{{},
                 std::move(CompilerFlags),
                 TorchChoice,
                 CudaChoice,
                 DatabaseDir,
                 UnsafeFixes,
                 {{Jobs != 0 ? Jobs : defaultJobs(), Timeout}, cacheDirectory(), Verbose}};
  if (Test) {
    Expected<unsigned> Failures = testRules(PackFile, std::move(Given), llvm::outs());
    return Failures ? Expected<int>(*Failures != 0) : Failures.takeError();
  }
  if (!Check && !Fix && !Explain)
    return failure(
        "expected a command: check, fix, rules, test-rules, cflags, libs or exec; see --help");
  Expected<RuleSet> Rules = loadRules();
  if (!Rules)
    return Rules.takeError();
  if (!Explain)
    return runPipeline(std::move(Given), *Rules);
  if (RuleId.empty())
    listRules(*Rules, llvm::outs());
  else if (const Rule *R = Rules->find(RuleId))
    explainRule(*R, llvm::outs());
  else
    return Rules->unknown(RuleId);
  return 0;
}

} // namespace

int main(int Argc, const char **Argv) {
  ArrayRef<const char *> Arguments(Argv, Argc);
  ArrayRef<const char *> Own = Arguments.take_until([](StringRef Word) { return Word == "--"; });
  ArrayRef<const char *> Rest = Arguments.drop_front(std::min(Own.size() + 1, Arguments.size()));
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
