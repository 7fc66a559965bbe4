#include "launch/CompilerCommand.h"

#include "flags/Flags.h"
#include "launch/Gpus.h"
#include "support/Files.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using llvm::sys::path::filename;

/// What a command does, as far as it matters here.
struct Purpose {
  bool IsNvcc = false, CompilesCxx = false, LinksCxx = false;
};

Purpose purposeOf(StringRef Compiler, ArrayRef<std::string> Arguments, const Flags &Parsed) {
  Purpose P{filename(Compiler).contains("nvcc")};
  bool IsCxxDriver = filename(Compiler).contains("++") || filename(Compiler).ends_with("cxx");
  bool HasInput = false, Links = true;
  StringRef Previous;
  for (StringRef Word : Arguments) {
    bool IsOutput = llvm::is_contained({"-o", "-MF", "-MT", "-MQ"}, std::exchange(Previous, Word));
    Links &= !llvm::is_contained({"-c", "--compile", "-dc", "--device-c", "-dlink", "--device-link",
                                  "-E", "-S", "-M", "-MM", "-fsyntax-only", "-ptx", "--ptx",
                                  "-cubin", "--cubin", "-fatbin", "--fatbin", "-lib", "-r"},
                                 Word);
    if (IsOutput || (Word.starts_with("-") && Word != "-"))
      continue;
    std::optional<Language> Lang = sourceLanguage(Word);
    HasInput |= Lang || Parsed.Lang || Word.starts_with("@") || Word.ends_with(".o");
    P.CompilesCxx |= Lang && (*Lang != Language::C || IsCxxDriver);
  }
  if (Parsed.Lang)
    P.CompilesCxx = *Parsed.Lang != Language::C;
  P.LinksCxx = Links && HasInput && (IsCxxDriver || P.IsNvcc);
  return P;
}

std::optional<Torch> torchNamedBy(const Flags &Parsed) {
  for (const std::string &Dir :
       llvm::concat<const std::string>(Parsed.IncludeDirs, Parsed.SystemDirs))
    if (Dir != resourcePath("compat/aten"))
      if (std::optional<Torch> Found = torchInIncludeDir(Dir))
        return Found;
  return std::nullopt;
}

/// Raises every pin below `Floor`, those that nvcc forwards too, and adds one if there is none.
void raiseStandard(Strings &Arguments, const Flags &Parsed, unsigned Floor, bool IsNvcc) {
  const llvm::Regex Pin("^(.*-std=)?((c|gnu)\\+\\+)([0-9][0-9a-z])([,'\" ].*)?$");
  const std::string Wanted = std::to_string(Floor);
  bool Raised = false;
  StringRef Previous;
  for (std::string &Word : Arguments) {
    bool IsValue = llvm::is_contained({"-std", "--std"}, Previous);
    llvm::SmallVector<StringRef> Parts;
    if (!Word.starts_with("-D") && Pin.match(Word, &Parts) && (IsValue || !Parts[1].empty()) &&
        standardYear((Parts[2] + Parts[4]).str()) < 2000 + Floor) {
      Word = (Parts[1] + Parts[2] + Wanted + Parts[5]).str();
      Raised = true;
    }
    Previous = Word;
  }
  if (!Raised && standardYear(Parsed.Standard) < 2000 + Floor)
    Arguments.push_back((IsNvcc ? "-std=c++" : "-std=gnu++") + Wanted);
}

/// The build cannot have meant that it should fail for using the names that it uses.
bool makesWarningsErrors(ArrayRef<std::string> Arguments) {
  const llvm::Regex Option("(^|[=, ])(-Werror($|[, ])|all-warnings|-pedantic-errors)");
  return llvm::any_of(Arguments, [&](StringRef Word) { return Option.match(Word); });
}

} // namespace

bool isCompiler(StringRef Path) {
  static const llvm::Regex Name(
      "^([a-z0-9_.]+-)*(cc|c\\+\\+|gcc|g\\+\\+|clang|clang\\+\\+|nvcc)(-[0-9.]+)?$");
  return Name.match(filename(Path));
}

size_t compilerPosition(ArrayRef<std::string> Command) {
  auto IsLauncher = [](StringRef Word) {
    return llvm::is_contained({"ccache", "sccache", "distcc", "icecc"}, filename(Word));
  };
  return Command.drop_back().take_while(IsLauncher).size();
}

Expected<Strings> adaptCommand(Strings Command, StringRef TorchChoice, Legacy Names,
                               raw_ostream &Notes) {
  const size_t Position = compilerPosition(Command);
  const std::string Compiler = Command[Position];
  Strings Arguments(Command.begin() + Position + 1, Command.end());
  // What is wrong with a command is for the compiler to say.
  const Flags Parsed =
      llvm::expectedToOptional(translateCommand(Command, realPath("."))).value_or(Flags());
  const Purpose P = purposeOf(Compiler, Arguments, Parsed);
  if (!P.CompilesCxx && !P.LinksCxx)
    return Command;

  Expected<BuildLibraries> Libraries = BuildLibraries::find();
  if (!Libraries)
    return Libraries.takeError();
  if (P.IsNvcc && !P.LinksCxx)
    Libraries->Tools.Cuda.reset(); // It knows its own.
  std::optional<Torch> Installed;
  bool HasOwnLibraries = false;
  if (TorchChoice != "none") {
    Installed = torchNamedBy(Parsed);
    HasOwnLibraries = llvm::any_of(Arguments, isTorchLibrary);
  }
  const bool HasOwnHeaders = Installed.has_value();
  if (!HasOwnHeaders && (P.CompilesCxx || !HasOwnLibraries))
    if (Error Failed = findTorch(TorchChoice).moveInto(Installed))
      return Failed;
  Libraries->use(Installed);

  if (P.IsNvcc)
    adaptToNvcc(Arguments, askNvcc(Compiler), Notes);
  if (P.CompilesCxx) {
    raiseStandard(Arguments, Parsed, oldestStandard(*Libraries), P.IsNvcc);
    if (Names == Legacy::Warn && makesWarningsErrors(Arguments))
      Names = Legacy::Quiet;
    CompileFlags Added = compileFlags(*Libraries, Names, /*AddLibrary=*/!HasOwnHeaders);
    Arguments.insert(Arguments.begin(), Added.Before.begin(), Added.Before.end());
    llvm::append_range(Arguments, Added.After);
  }
  if (P.LinksCxx && !HasOwnLibraries && (!Installed || !Installed->LibraryDir.empty())) {
    Expected<Strings> Added = linkFlags(*Libraries, /*OnlyIfUsed=*/true);
    if (!Added)
      return Added.takeError();
    llvm::append_range(Arguments, *Added);
  }
  Command.resize(Position + 1);
  llvm::append_range(Command, Arguments);
  return Command;
}

} // namespace tensorlift::codemod
