#include "launch/CompilerCommand.h"

#include "flags/Flags.h"
#include "flags/Standards.h"
#include "launch/DroppedFlags.h"
#include "launch/Gpus.h"
#include "launch/Includes.h"
#include "launch/Shortcuts.h"
#include "launch/StableBuild.h"
#include "support/Files.h"
#include "support/Text.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace tensorlift::codemod {
namespace {

using llvm::sys::path::filename;

/// What a command does, as far as it matters here.
struct Purpose {
  bool IsNvcc = false, CompilesCxx = false, LinksCxx = false, LinksDeviceCode = false;
  Strings Sources = {};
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
    P.LinksDeviceCode |= P.IsNvcc && (Word == "-dlink" || Word == "--device-link");
    if (IsOutput || (Word.starts_with("-") && Word != "-"))
      continue;
    std::optional<Language> Lang = sourceLanguage(Word);
    HasInput |= Lang || Parsed.Lang || Word.starts_with("@") || Word.ends_with(".o");
    if (Lang)
      P.Sources.push_back(Word.str());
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

Flags translate(StringRef Compiler, ArrayRef<std::string> Arguments) {
  Strings Command = {Compiler.str()};
  llvm::append_range(Command, Arguments);
  // What is wrong with a command is for the compiler to say.
  return llvm::expectedToOptional(translateCommand(Command, realPath("."))).value_or(Flags());
}

/// Raises every pin below `Floor`, and adds one if that is not enough.
void requireStandard(StringRef Compiler, Strings &Arguments, unsigned Floor, bool IsNvcc) {
  Arguments = raiseStandards(std::move(Arguments), Floor);
  if (standardYear(translate(Compiler, Arguments).Standard) < 2000 + Floor)
    Arguments.push_back((IsNvcc ? "-std=c++" : "-std=gnu++") + std::to_string(Floor));
}

/// The build cannot have meant that it should fail for using the names that it uses.
bool makesWarningsErrors(ArrayRef<std::string> Arguments) {
  const llvm::Regex Option("(^|[=, ])(-Werror($|[, ])|all-warnings|-pedantic-errors)");
  return llvm::any_of(Arguments, [&](StringRef Word) { return Option.match(Word); });
}

/// The flags for a link that names no library of PyTorch.
Error addLibraries(Strings &Arguments, const BuildLibraries &Libraries) {
  if (Libraries.PyTorch && Libraries.PyTorch->LibraryDir.empty())
    return Error::success();
  Expected<Strings> Added = linkFlags(Libraries, /*OnlyIfUsed=*/true);
  if (!Added)
    return Added.takeError();
  llvm::append_range(Arguments, *Added);
  return Error::success();
}

bool linksSharedLibrary(ArrayRef<std::string> Arguments) {
  return llvm::is_contained(Arguments, "-shared") || llvm::is_contained(Arguments, "--shared");
}

/// Puts the stable back end in the place of the libraries that a link names. A program keeps them,
/// since nothing else would load those that only register operators.
void replaceLibraries(Strings &Arguments, const BuildLibraries &Libraries) {
  const std::string Dir = torchLibraryDir(Arguments);
  const bool NamesCuda = llvm::any_of(Arguments, [](StringRef Word) {
    return isTorchLibrary(Word) && filename(Word).contains("_cuda");
  });
  if (linksSharedLibrary(Arguments))
    removeTorchLibraries(Arguments);
  llvm::append_range(Arguments, stableLinkFlags(Dir, Libraries.HasStaticRuntime));
  // If this PyTorch has none, the link has to fail, as the library would when it is loaded.
  if (NamesCuda && Arguments.back() != "-ltorch_cuda")
    Arguments.emplace_back("-ltorch_cuda");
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

Expected<AdaptedCommand> adaptCommand(Strings Command, BuildOptions Chosen, bool IsUnderExec,
                                      raw_ostream &Notes) {
  const size_t Position = compilerPosition(Command);
  const std::string Compiler = Command[Position];
  Strings Arguments(Command.begin() + Position + 1, Command.end());
  const Flags Parsed = translate(Compiler, Arguments);
  const Purpose P = purposeOf(Compiler, Arguments, Parsed);
  auto Assemble = [&] {
    Command.resize(Position + 1);
    llvm::append_range(Command, Arguments);
    return AdaptedCommand{Command};
  };
  if (P.IsNvcc && (P.CompilesCxx || P.LinksCxx || P.LinksDeviceCode))
    adaptToNvcc(Arguments, askNvcc(Compiler), Notes);
  if (!P.CompilesCxx && !P.LinksCxx)
    return Assemble();

  Expected<BuildLibraries> Libraries = BuildLibraries::find();
  if (!Libraries)
    return Libraries.takeError();
  std::optional<Torch> Installed;
  bool HasOwnLibraries = false;
  if (Chosen.Torch != "none") {
    Installed = torchNamedBy(Parsed);
    HasOwnLibraries = llvm::any_of(Arguments, isTorchLibrary);
  }
  const bool HasOwnHeaders = Installed.has_value();
  const bool IsStable = Chosen.Interface == Abi::Stable;
  if (!HasOwnHeaders && (P.CompilesCxx || !HasOwnLibraries))
    if (Error Failed = findTorch(Chosen.Torch).moveInto(Installed))
      return Failed;
  if (Error Failed = HasOwnLibraries && !P.CompilesCxx ? Error::success()
                                                       : requireAbi(Chosen.Interface, Installed))
    return Failed;
  Libraries->use(Installed,
                 targetsStableAbiItself(Parsed.Macros) ? Abi::Default : Chosen.Interface);
  if (!Installed && !HasOwnLibraries && Chosen.Torch.empty() && !IsUnderExec)
    Notes << "tensorlift: " << printable(explainFallback()) << '\n';
  if (P.IsNvcc || P.LinksCxx)
    if (Error Failed = replaceDroppedFlags(Arguments, Libraries->Tools, Notes))
      return Failed;
  if (P.IsNvcc && !P.LinksCxx)
    Libraries->Tools.Cuda.reset(); // It knows its own.

  if (P.CompilesCxx) {
    if (Chosen.Names == Legacy::Warn && makesWarningsErrors(Arguments))
      Chosen.Names = Legacy::Quiet;
    CompileFlags Added;
    if (Error Failed =
            compileFlags(*Libraries, Chosen.Names, /*AddLibrary=*/!HasOwnHeaders).moveInto(Added))
      return Failed;
    // A newer standard can break code, so a file gets PyTorch's only if it may read PyTorch.
    unsigned Floor = oldestStandard(*Libraries);
    if (Floor > CompatStandard && standardYear(Parsed.Standard) < 2000 + Floor &&
        !mayInclude(Libraries->target(), Compiler, P.Sources, Parsed, Added))
      Floor = CompatStandard;
    requireStandard(Compiler, Arguments, Floor, P.IsNvcc);
    // All files get it, since they are linked with each other.
    if (const std::optional<bool> Abi = Libraries->target().UsesCxx11Abi)
      Arguments = correctStringAbi(std::move(Arguments), *Abi);
    Arguments.insert(Arguments.begin(), Added.Before.begin(), Added.Before.end());
    llvm::append_range(Arguments, Added.After);
  }
  Libraries->HasStaticRuntime =
      llvm::any_of(Arguments, [](StringRef Word) { return Word.contains("-static-libstdc++"); });
  if (P.LinksCxx && IsStable)
    if (Error Failed = auditObjects(Arguments))
      return Failed;
  // CMake has seen a wrapper search this folder, takes it for the system's, and leaves it out.
  if (P.LinksCxx && IsUnderExec && !linksSharedLibrary(Arguments))
    if (const std::string Dir = torchLibraryDir(Arguments); !Dir.empty())
      Arguments.insert(Arguments.end(), {"-Xlinker", "-rpath=" + Dir});
  if (P.LinksCxx && HasOwnLibraries && IsStable)
    replaceLibraries(Arguments, *Libraries);
  else if (P.LinksCxx && !HasOwnLibraries)
    if (Error Failed = addLibraries(Arguments, *Libraries))
      return Failed;

  AdaptedCommand Adapted = Assemble();
  const std::optional<CompileJob> Job = CompileJob::of(Compiler, Arguments, P.Sources);
  if (Job && Libraries->Interface == Abi::Stable)
    if (Strings Flags = shortcutFlags(*Job, Parsed, *Libraries, Position != 0); !Flags.empty()) {
      Adapted.Quick = Adapted.Plain;
      Adapted.Quick.insert(Adapted.Quick.begin() + Position + 1, Flags.begin(), Flags.end());
    }
  return Adapted;
}

} // namespace tensorlift::codemod
