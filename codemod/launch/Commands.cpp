#include "launch/Commands.h"

#include "launch/CompilerCommand.h"
#include "launch/Gpus.h"
#include "launch/Shortcuts.h"
#include "launch/StableBuild.h"
#include "launch/Th.h"
#include "launch/Wrappers.h"
#include "support/Files.h"
#include "support/Programs.h"
#include "support/Text.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/WithColor.h"

#include <cstdlib>
#include <unistd.h>

namespace tensorlift::codemod {
namespace {

namespace cl = llvm::cl;

cl::OptionCategory Category("Build options");
cl::SubCommand Cflags("cflags", "Print the flags that compile old code");
cl::SubCommand Libs("libs", "Print the flags that link it");
cl::SubCommand Exec("exec", "Run a build with the compat layer applied: exec -- COMMAND...");
cl::SubCommand Compile("compile", "Run one compiler with it applied: compile -- COMPILER...");
cl::SubCommandGroup All = {&Cflags, &Libs, &Exec, &Compile};
cl::SubCommandGroup Compiling = {&Cflags, &Exec, &Compile};

cl::opt<std::string> TorchChoice("torch", cl::value_desc("T"),
                                 cl::desc("A Python interpreter, a libtorch folder or 'none' "
                                          "(default: the active Python's PyTorch, else none)"),
                                 cl::sub(All), cl::cat(Category));
cl::opt<Abi> AbiChoice("abi", cl::desc("What the binary may use of PyTorch"),
                       cl::values(clEnumValN(Abi::Default, "default", "All of one release"),
                                  clEnumValN(Abi::Stable, "stable",
                                             "Only the stable ABI, which later releases keep")),
                       cl::sub(All), cl::cat(Category));
cl::opt<bool> NoLegacy("no-legacy", cl::desc("Remove the old names"), cl::sub(Compiling),
                       cl::cat(Category));
cl::opt<Legacy> Warnings("legacy-warnings", cl::desc("What using an old name does"),
                         cl::values(clEnumValN(Legacy::Warn, "on", "It warns (default)"),
                                    clEnumValN(Legacy::Quiet, "off", "Nothing"),
                                    clEnumValN(Legacy::Error, "error", "It is an error")),
                         cl::sub(Compiling), cl::cat(Category));
cl::opt<bool> IsWrapper("wrapper", cl::desc("Yield to the options of the exec that is running"),
                        cl::Hidden, cl::sub(Compile), cl::cat(Category));

/// CMake goes on running the wrappers of the `exec` that configured it, so each `exec` also passes
/// its options in these variables.
constexpr const char *TorchVariable = "TENSORLIFT_EXEC_TORCH";
constexpr const char *LegacyVariable = "TENSORLIFT_EXEC_LEGACY";
constexpr const char *AbiVariable = "TENSORLIFT_EXEC_ABI";

Legacy legacyNames() { return NoLegacy ? Legacy::Absent : Warnings.getValue(); }
bool acceptsOldNames() { return legacyNames() == Legacy::Warn || legacyNames() == Legacy::Quiet; }

Expected<std::optional<Torch>> findChosenTorch() {
  Expected<std::optional<Torch>> Installed = findTorch(TorchChoice);
  if (!Installed)
    return Installed;
  if (Error Failed = requireAbi(AbiChoice, *Installed))
    return Failed;
  if (!*Installed && TorchChoice.empty())
    llvm::errs() << "tensorlift: " << printable(explainFallback()) << '\n';
  return Installed;
}

Expected<int> printFlags() {
  Expected<BuildLibraries> Libraries = BuildLibraries::find();
  if (!Libraries)
    return Libraries.takeError();
  Expected<std::optional<Torch>> Installed = findChosenTorch();
  if (!Installed)
    return Installed.takeError();
  Libraries->use(std::move(*Installed), AbiChoice);
  Strings Flags;
  if (Cflags) {
    Flags = {"-std=c++" + std::to_string(oldestStandard(*Libraries))};
    CompileFlags Parts;
    if (Error Failed = compileFlags(*Libraries, legacyNames(), /*AddLibrary=*/true).moveInto(Parts))
      return Failed;
    llvm::append_range(Flags, llvm::concat<std::string>(Parts.Before, Parts.After));
  } else if (Error Failed = linkFlags(*Libraries, /*OnlyIfUsed=*/false).moveInto(Flags)) {
    return Failed;
  }
  llvm::outs() << shellJoin(Flags) << '\n';
  return 0;
}

/// Turns this process into `Command`, which so gets its signals and gives its status. Returns only
/// if it cannot, with the status that a shell would give.
int become(Strings Command) {
  auto Arguments = llvm::map_to_vector(Command, [](std::string &Word) { return Word.data(); });
  Arguments.push_back(nullptr);
  execvp(Arguments.front(), Arguments.data());
  const int Cause = errno;
  llvm::WithColor::error() << "cannot run '" << printable(Command.front())
                           << "': " << llvm::sys::StrError(Cause) << '\n';
  return Cause == ENOENT ? 127 : 126;
}

/// The value of `--torch`, valid in any working directory.
std::string absoluteTorchChoice() {
  // Links stay unresolved: a virtual environment's Python is a link to another.
  if (TorchChoice != "none" && (StringRef(TorchChoice).contains('/') || isDirectory(TorchChoice)))
    return joinPath(realPath("."), TorchChoice);
  return TorchChoice;
}

/// The value of `--abi`. Empty if it was not given.
const char *abiName() {
  return AbiChoice.getNumOccurrences() == 0 ? "" : AbiChoice == Abi::Stable ? "stable" : "default";
}

void exportOptions() {
  // Without `--torch` and `--abi`, a build keeps what it was configured with.
  setenv(AbiVariable, abiName(), /*replace=*/1);
  setenv(TorchVariable, absoluteTorchChoice().c_str(), /*replace=*/1);
  setenv(LegacyVariable, std::to_string(static_cast<int>(legacyNames())).c_str(), /*replace=*/1);
}

void importOptions() {
  if (std::string Choice = environment(TorchVariable); !Choice.empty())
    TorchChoice = Choice;
  if (std::string Name = environment(AbiVariable); !Name.empty())
    AbiChoice = Name == "stable" ? Abi::Stable : Abi::Default;
  for (Legacy Names : {Legacy::Warn, Legacy::Quiet, Legacy::Error, Legacy::Absent})
    if (environment(LegacyVariable) == std::to_string(static_cast<int>(Names))) {
      NoLegacy = false;
      Warnings = Names;
    }
}

/// This program's `compile` command with the present options.
Strings launcher() {
  Strings Command = {programPath(), "compile", "--wrapper"};
  if (!TorchChoice.empty())
    Command.push_back("--torch=" + absoluteTorchChoice());
  if (AbiChoice == Abi::Stable)
    Command.emplace_back("--abi=stable");
  if (NoLegacy)
    Command.emplace_back("--no-legacy");
  if (Warnings != Legacy::Warn)
    Command.emplace_back(Warnings == Legacy::Quiet ? "--legacy-warnings=off"
                                                   : "--legacy-warnings=error");
  Command.emplace_back("--");
  return Command;
}

/// The interpreter that `Program` is or belongs to, if it has a PyTorch. `.venv/bin/pip` builds for
/// its own environment, whether or not that is the active one.
std::string pythonWithTorch(StringRef Program) {
  const StringRef Name = llvm::sys::path::filename(Program);
  llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Program);
  if (!Path || !llvm::Regex("^(python|pip)[0-9.]*$").match(Name))
    return "";
  const std::string Python = Name.starts_with("pip") ? parentPath(*Path) + "/python" : *Path;
  return llvm::expectedToOptional(findTorch(Python)) ? Python : "";
}

Expected<int> runBuild(ArrayRef<std::string> Command) {
  if (TorchChoice.empty())
    TorchChoice = pythonWithTorch(Command.front());
  Expected<std::optional<Torch>> Target = findChosenTorch();
  if (!Target)
    return Target.takeError();
  if (Error Failed = enterWrappers(launcher(), *Target ? (*Target)->IncludeDir : ""))
    return Failed;
  exportOptions();
  noteRememberedWrappers(Command, llvm::errs());
  if (*Target) {
    // An old setup.py imports torch without declaring it, and must see the one it will run with.
    // pip reads its variable as the value of "isolate", whatever the name says.
    setenv("PIP_NO_BUILD_ISOLATION", "0", /*replace=*/0);
    setenv("UV_NO_BUILD_ISOLATION", "1", /*replace=*/0);
    if (AbiChoice == Abi::Stable)
      separateBuildFolders();
    if (acceptsOldNames())
      restoreFfiBuilder();
    if (llvm::sys::findProgramByName("nvcc"))
      chooseGpuIfNoneIsHere(llvm::errs());
  }
  Strings Words = Command;
  // A compiler named by its path would miss the wrappers.
  if (isCompiler(Words.front()) && StringRef(Words.front()).contains('/')) {
    Words = launcher();
    llvm::append_range(Words, Command);
  }
  return become(std::move(Words));
}

Expected<int> runCompiler(Strings Command) {
  if (IsWrapper)
    importOptions();
  if (!leaveWrappers())
    return become(std::move(Command));
  if (acceptsOldNames())
    addThHeaders(Command);
  Expected<AdaptedCommand> Adapted =
      adaptCommand(Command, {TorchChoice, legacyNames(), AbiChoice}, IsWrapper, llvm::errs());
  if (!Adapted)
    return Adapted.takeError();
  if (!Adapted->Quick.empty() && tryCompiler(Adapted->Quick))
    return 0;
  return become(std::move(Adapted->Plain));
}

} // namespace

std::optional<Expected<int>> runLaunchCommand(ArrayRef<std::string> AfterDashes) {
  if (Cflags || Libs)
    return AfterDashes.empty() ? printFlags() : failure("this command takes nothing after '--'");
  if (!Exec && !Compile)
    return std::nullopt;
  if (AfterDashes.empty())
    return failure("expected a command after '--', as in 'tensorlift exec -- pip install .'");
  return Exec ? runBuild(AfterDashes) : runCompiler(AfterDashes);
}

} // namespace tensorlift::codemod
