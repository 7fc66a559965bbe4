#include "target/Torch.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

namespace sys = llvm::sys;

constexpr StringRef FrontendDir = "torch/csrc/api/include";

struct Python {
  std::string IncludeDir, Prefix, TorchPackage;
};

/// Only the interpreter knows where its packages are, behind shims, `.pth` files and user folders.
/// The working directory is dropped from its path first, so that nothing of the project's runs.
Expected<Python> askPython(StringRef Interpreter) {
  constexpr StringRef Script = R"(
import sys
sys.path[:] = [entry for entry in sys.path if entry not in ('', '.')]
import importlib.util, sysconfig
spec = importlib.util.find_spec('torch')
print(sysconfig.get_path('include'), sys.prefix, spec and spec.origin or '', sep='\n')
)";
  std::string Text =
      llvm::expectedToOptional(outputOf({Interpreter, "-c", Script}, /*Seconds=*/60)).value_or("");
  llvm::SmallVector<StringRef> Lines;
  StringRef(Text).split(Lines, '\n');
  if (Lines.size() < 4)
    return failure("it does not run as Python 3");
  ArrayRef<StringRef> Answer = ArrayRef(Lines).take_back(4);
  return Python{Answer[0].str(), Answer[1].str(), parentPath(Answer[2])};
}

/// The interpreter of the environment that pip has installed this program in, if it has PyTorch.
std::optional<Python> ownPython() {
  std::string Prefix = parentPath(parentPath(resourcePath("")));
  if (!isFile(Prefix + "/pyvenv.cfg") && !isDirectory(Prefix + "/conda-meta"))
    return std::nullopt;
  std::optional<Python> Own = llvm::expectedToOptional(askPython(Prefix + "/bin/python"));
  return Own && !Own->TorchPackage.empty() ? Own : std::nullopt;
}

std::optional<Python> activePython() {
  Strings Interpreters = {"python", "python3"};
  if (std::optional<std::string> Environment = sys::Process::GetEnv("VIRTUAL_ENV"))
    Interpreters.insert(Interpreters.begin(), joinPath(*Environment, "bin/python"));
  else if (std::optional<Python> Own = ownPython())
    return Own;
  for (StringRef Interpreter : Interpreters)
    if (std::optional<Python> Found = llvm::expectedToOptional(askPython(Interpreter)))
      return Found;
  return std::nullopt;
}

unsigned numberIn(StringRef Text, const Twine &Pattern) {
  llvm::SmallVector<StringRef> Groups;
  unsigned Number = 0;
  if (llvm::Regex(Pattern.str()).match(Text, &Groups))
    Groups[1].getAsInteger(10, Number);
  return Number;
}

bool holdsTorch(StringRef IncludeDir) { return isFile(IncludeDir + "/ATen/ATen.h"); }

Torch describe(StringRef IncludeDir, StringRef PythonIncludeDir) {
  Torch T{realPath(IncludeDir), PythonIncludeDir.str()};
  auto Read = [&](const Twine &Name) { return readFileOrEmpty(joinPath(IncludeDir, Name)); };
  // The headers state their own floor, so no table of releases can go stale.
  T.Standard =
      numberIn(Read("ATen/ATen.h") + Read("c10/util/C++17.h"), "#error[^\n]*C\\+\\+([0-9]+)");
  // CPU builds ship the CUDA headers, all but this generated one.
  if (!isFile(joinPath(IncludeDir, "c10/cuda/impl/cuda_cmake_macros.h")))
    T.ParseMacros.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  // Through the link, if it is one: the libraries look for their own dependencies beside them.
  if (std::string Library = parentPath(T.IncludeDir) + "/lib/libc10.so"; isFile(Library))
    T.LibraryDir = parentPath(realPath(Library));
  return T;
}

Strings librariesIn(StringRef Directory, Strings Names) {
  llvm::erase_if(Names, [&](StringRef Name) { return !isFile(Directory + "/lib" + Name + ".so"); });
  return Names;
}

std::optional<Torch> torchOf(const Python &P) {
  if (P.TorchPackage.empty())
    return std::nullopt;
  // pip keeps the headers in the package, conda in the environment.
  for (const std::string &IncludeDir : {P.TorchPackage + "/include", P.Prefix + "/include"})
    if (holdsTorch(IncludeDir))
      return describe(IncludeDir, P.IncludeDir);
  return std::nullopt;
}

/// DLPack, pybind11 and the active Python.
Strings runtimeDependencyDirs() {
  static const std::optional<Python> Active = activePython();
  Strings Dirs = {resourcePath("runtime/dependencies")};
  if (Active && isFile(Active->IncludeDir + "/Python.h"))
    Dirs.push_back(Active->IncludeDir);
  return Dirs;
}

} // namespace

Strings Torch::includeDirs() const {
  Strings Dirs = {IncludeDir, joinPath(IncludeDir, FrontendDir)};
  if (!PythonIncludeDir.empty())
    Dirs.push_back(PythonIncludeDir);
  return Dirs;
}

Strings Torch::abiMacros() const {
  // pip's wheels used the old std::string until 2.6.
  constexpr StringRef OldAbi = "-D_GLIBCXX_USE_CXX11_ABI=0";
  std::string Package = parentPath(IncludeDir) + "/share/cmake/Torch/TorchConfig.cmake";
  return StringRef(readFileOrEmpty(Package)).contains(OldAbi) ? Strings{OldAbi.str()} : Strings();
}

Strings Torch::coreLibraries() const {
  return librariesIn(LibraryDir, {"torch", "torch_cpu", "torch_cuda", "c10", "c10_cuda"});
}

Strings Torch::optionalLibraries() const { return librariesIn(LibraryDir, {"torch_python"}); }

Expected<std::optional<Torch>> findTorch(StringRef Choice) {
  if (Choice == "none")
    return std::nullopt;
  if (Choice.empty()) {
    std::optional<Python> Active = activePython();
    return Active ? torchOf(*Active) : std::nullopt;
  }
  std::string Start = "--torch " + Choice.str() + ": ";
  if (isDirectory(Choice)) {
    for (const std::string &IncludeDir : {joinPath(Choice, "include"), Choice.str()})
      if (holdsTorch(IncludeDir))
        return describe(IncludeDir, activePython().value_or(Python()).IncludeDir);
    return failure(Start + "the folder has no include/ATen/ATen.h, so it is not a libtorch");
  }
  llvm::ErrorOr<std::string> Interpreter = sys::findProgramByName(Choice);
  if (!Interpreter || !sys::fs::can_execute(*Interpreter))
    return failure(Start + "expected a Python interpreter, a libtorch folder or 'none'");
  Expected<Python> Chosen = askPython(*Interpreter);
  if (!Chosen)
    return failure(Start + toString(Chosen.takeError()));
  if (std::optional<Torch> Found = torchOf(*Chosen))
    return Found;
  return failure(Start + "this Python has no PyTorch with C++ headers");
}

std::optional<Torch> torchInIncludeDir(StringRef Directory) {
  return holdsTorch(Directory) ? std::optional(describe(Directory, "")) : std::nullopt;
}

bool isTorchLibrary(StringRef Argument) {
  return llvm::Regex("^(-l|(.*/)?lib)(torch(_[a-z]+)?|c10)(\\.so|\\.a)?$").match(Argument);
}

void describeTorch(const std::optional<Torch> &Installed, Target &T) {
  T.Landmarks = {"ATen/ATen.h", "torch/torch.h"};
  if (!Installed) {
    T.Substitute = {{resourcePath("compat/aten"), resourcePath("runtime/include")},
                    CompatStandard,
                    runtimeDependencyDirs,
                    ""};
    return;
  }
  T.IncludeDirs = Installed->includeDirs();
  T.Standard = Installed->Standard;
  T.InstallationMacros = Installed->ParseMacros;
}

} // namespace tensorlift::codemod
