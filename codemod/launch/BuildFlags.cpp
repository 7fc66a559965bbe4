#include "launch/BuildFlags.h"

#include "launch/Shadows.h"
#include "rules/PackReader.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

void addSystemDirs(Strings &Flags, ArrayRef<std::string> Dirs) {
  for (const std::string &Dir : Dirs)
    Flags.insert(Flags.end(), {"-isystem", Dir});
}

void addLinkerOption(Strings &Flags, const Twine &Option) {
  Flags.insert(Flags.end(), {"-Xlinker", Option.str()});
}

void addLibraryDir(Strings &Flags, StringRef Dir) {
  Flags.push_back(("-L" + Dir).str());
  addLinkerOption(Flags, "-rpath=" + Dir);
}

void addLibraries(Strings &Flags, ArrayRef<std::string> Names) {
  for (const std::string &Name : Names)
    Flags.push_back("-l" + Name);
}

/// Libraries that only some programs call. These go last, since the option stays in force.
void addIfUsed(Strings &Flags, ArrayRef<std::string> Names) {
  addLinkerOption(Flags, "--as-needed");
  addLibraries(Flags, Names);
}

/// The folder of the toolkit's libraries, or nothing.
std::string cudaLibraryDir(const Toolchain &Tools) {
  if (Tools.Cuda)
    for (StringRef Name : {"lib64", "lib"})
      if (std::string Dir = joinPath(parentPath(Tools.Cuda->IncludeDir), Name);
          isFile(Dir + "/libcudart_static.a"))
        return Dir;
  return "";
}

/// pip installs NVIDIA's libraries beside PyTorch, which needs those and not the toolkit's.
void addWheelLibraryDirs(Strings &Flags, const Torch &T) {
  for (const std::string &Package : listDirectory(parentPath(parentPath(T.LibraryDir)) + "/nvidia"))
    if (isDirectory(Package + "/lib"))
      addLinkerOption(Flags, "-rpath=" + Package + "/lib");
}

Expected<Strings> runtimeLinkFlags(StringRef CudaDir) {
  std::string Dir = resourcePath("runtime/lib");
  if (!isFile(Dir + "/libtensorlift_runtime.a"))
    return failure("the runtime's library is missing from " + Dir);
  Strings Flags = {"-L" + Dir};
  if (CudaDir.empty() || !isFile(Dir + "/libtensorlift_cuda.a")) {
    addLibraries(Flags, {"tensorlift_runtime"});
    return Flags;
  }
  addLibraryDir(Flags, CudaDir);
  addLinkerOption(Flags, "--undefined=tensorlift_register_cuda");
  addLibraries(Flags,
               {"tensorlift_cuda", "tensorlift_runtime", "cudart_static", "dl", "rt", "pthread"});
  addIfUsed(Flags, librariesIn(CudaDir, {"cublas", "cusparse"}));
  return Flags;
}

} // namespace

Expected<BuildLibraries> BuildLibraries::find() {
  BuildLibraries Found;
  if (Error Failed = findToolchain("").moveInto(Found.Tools))
    return Failed;
  if (Error Failed = readBuiltinTarget("aten").moveInto(Found.Tools.Targets.emplace_back()))
    return Failed;
  return Found;
}

void BuildLibraries::use(std::optional<Torch> Installed, Abi Wanted) {
  PyTorch = std::move(Installed);
  Interface = Wanted;
  (Wanted == Abi::Stable ? describeStableAbi : describeTorch)(PyTorch, Tools.Targets.front());
}

Error requireAbi(Abi Wanted, const std::optional<Torch> &Installed) {
  if (Wanted != Abi::Stable)
    return Error::success();
  if (!Installed)
    return failure("--abi stable needs a PyTorch to link with; install one, or name a Python or a "
                   "libtorch folder with --torch");
  if (!hasStableAbi(*Installed))
    return failure("--abi stable needs PyTorch " + OldestStableRelease.getAsString() +
                   " or later, and the one in " + Installed->IncludeDir + " is older");
  return requireStableBackEnd();
}

unsigned oldestStandard(const BuildLibraries &Libraries) {
  return std::max(Libraries.target().Standard, CompatStandard);
}

Expected<CompileFlags> compileFlags(const BuildLibraries &Libraries, Legacy Names,
                                    bool AddLibrary) {
  const Target &T = Libraries.target();
  const bool WithShim = Names != Legacy::Absent;
  CompileFlags Flags{WithShim ? T.Compat.flags() : T.Compat.OffMacros, {}};
  // The second flag of each pair reaches the names that PyTorch itself deprecates.
  if (Names == Legacy::Quiet)
    Flags.After = {"-DTENSORLIFT_LEGACY_QUIET", "-Wno-deprecated-declarations"};
  if (Names == Legacy::Error)
    Flags.After = {"-DTENSORLIFT_LEGACY_ERRORS", "-Werror=deprecated-declarations"};
  llvm::append_range(Flags.Before, T.InstallationMacros);

  const bool IsStable = Libraries.Interface == Abi::Stable;
  if (T.Substitute && (AddLibrary || IsStable))
    for (const std::string &Dir : T.Substitute->IncludeDirs)
      Flags.Before.push_back("-I" + Dir);
  else if (AddLibrary)
    llvm::append_range(Flags.Before, Libraries.PyTorch->abiMacros());
  if (IsStable) {
    Expected<std::string> Shadows = shadowHeaders(*Libraries.PyTorch, T, WithShim);
    if (!Shadows)
      return Shadows.takeError();
    Flags.Before.push_back("-I" + *Shadows);
    // For the libraries that come with PyTorch, such as pybind11.
    if (AddLibrary &&
        !llvm::is_contained(Libraries.Tools.StandardDirs, Libraries.PyTorch->IncludeDir))
      addSystemDirs(Flags.After, Libraries.PyTorch->IncludeDir);
  }
  if (T.Substitute && (AddLibrary || IsStable))
    addSystemDirs(Flags.After, T.Substitute->findDependencyDirs());
  if (AddLibrary)
    addSystemDirs(Flags.After, Libraries.Tools.libraryDirs());
  // nvcc has no -idirafter.
  addSystemDirs(Flags.After, T.lastDirs(WithShim));
  return Flags;
}

Expected<Strings> linkFlags(const BuildLibraries &Libraries, bool OnlyIfUsed) {
  std::string CudaDir = cudaLibraryDir(Libraries.Tools);
  if (!Libraries.PyTorch)
    return runtimeLinkFlags(CudaDir);
  const Torch &T = *Libraries.PyTorch;
  if (T.LibraryDir.empty())
    return failure("the PyTorch in " + T.IncludeDir + " has no lib/libc10.so beside its headers");

  Strings Flags;
  addLibraryDir(Flags, T.LibraryDir);
  addWheelLibraryDirs(Flags, T);
  Strings Optional = T.optionalLibraries();
  if (Libraries.Interface == Abi::Stable) {
    Optional.clear();
    llvm::append_range(Flags, stableLinkFlags(T.LibraryDir, Libraries.HasStaticRuntime));
  } else if (OnlyIfUsed) {
    llvm::append_range(Optional, T.coreLibraries());
  } else {
    addLinkerOption(Flags, "--no-as-needed");
    addLibraries(Flags, T.coreLibraries());
  }
  if (!CudaDir.empty()) {
    addLibraryDir(Flags, CudaDir);
    llvm::append_range(Optional, librariesIn(CudaDir, {"cudart", "cublas"}));
  }
  addIfUsed(Flags, Optional);
  return Flags;
}

Strings stableLinkFlags(StringRef LibraryDir, bool HasStaticRuntime) {
  Strings Flags = {"-L" + parentPath(stableLibrary()), "-ltensorlift_stable", "-lpthread", "-ldl"};
  // The functions that are not called would otherwise need their part of PyTorch too.
  addLinkerOption(Flags, "--gc-sections");
  addLinkerOption(Flags, "--exclude-libs=" + llvm::sys::path::filename(stableLibrary()));
  // PyTorch's libraries export parts of this one, and would be needed for those if they came first.
  if (!HasStaticRuntime)
    addLibraries(Flags, {"stdc++"});
  if (!LibraryDir.empty())
    Flags.push_back(("-L" + LibraryDir).str());
  addIfUsed(Flags, {"torch_cpu"});
  addLibraries(Flags, librariesIn(LibraryDir, {"torch_cuda"}));
  return Flags;
}

std::string shellJoin(ArrayRef<std::string> Words) {
  auto IsPlain = [](char C) { return llvm::isAlnum(C) || StringRef("%+,-./:=@_").contains(C); };
  auto Quote = [&](StringRef Word) {
    if (!Word.empty() && llvm::all_of(Word, IsPlain))
      return Word.str();
    return "'" + llvm::join(llvm::to_vector(llvm::split(Word, '\'')), "'\\''") + "'";
  };
  return llvm::join(llvm::map_to_vector(Words, Quote), " ");
}

} // namespace tensorlift::codemod
