#include "evidence/CommandLine.h"

#include "support/Files.h"

namespace tensorlift::codemod {

static void addEach(Strings &Command, StringRef Option, ArrayRef<std::string> Values) {
  for (const std::string &Value : Values)
    Command.insert(Command.end(), {Option.str(), Value});
}

/// Clang's own search for a toolkit insists on its programs and libraries; a parse needs neither.
static void addCuda(Strings &Command, const Unit &U, const Toolchain &Tools) {
  Command.insert(Command.end(),
                 {"-xcuda", U.DeviceSide ? "--cuda-device-only" : "--cuda-host-only", "-nocudalib",
                  "-nocudainc", "--cuda-gpu-arch=sm_75", "--cuda-feature=+ptx80", "-Xclang",
                  "-target-sdk-version=" + (Tools.Cuda ? Tools.Cuda->versionText() : "12.0")});
  addEach(
      Command, "-include",
      {Tools.Cuda ? "__clang_cuda_runtime_wrapper.h" : resourcePath("stand-ins/cuda/cuda_device.h"),
       resourcePath("stand-ins/nvcc.h")});
}

static bool usesRuntime(const Unit &U, const Toolchain &Tools) {
  return U.UsesTorch && !Tools.Target;
}

Strings libraryDirs(const Unit &U, const Toolchain &Tools) {
  Strings Dirs = U.Options.SystemDirs;
  if (usesRuntime(U, Tools)) {
    Dirs = BundledRuntime::includeDirs();
    llvm::append_range(Dirs, U.Options.SystemDirs);
    llvm::append_range(Dirs, BundledRuntime::dependencyDirs());
  }
  for (const std::string &Dir : Tools.libraryDirs())
    appendUnique(Dirs, Dir);
  if (!Tools.Cuda)
    Dirs.insert(Dirs.begin(), resourcePath("stand-ins/cuda"));
  return Dirs;
}

Strings libraryCommand(const Unit &U, const Toolchain &Tools) {
  // A spelling correction would let the parse go on with a name that the code does not have.
  Strings Command = {"clang",           "-fsyntax-only",       "--no-default-config",
                     "-ferror-limit=0", "-fno-spell-checking", "-Wno-everything"};
  Command.insert(Command.end(), {"-Wc++11-narrowing", "-Wno-error=c++11-narrowing",
                                 "-resource-dir=" + resourcePath("clang")});
  llvm::append_range(Command, Tools.StandardLibraryFlags);
  if (U.Lang == Language::Cuda)
    addCuda(Command, U, Tools);
  else
    Command.emplace_back(U.Lang == Language::C ? "-xc" : "-xc++");
  if (U.Lang != Language::C)
    Command.insert(Command.begin() + 1, "--driver-mode=g++");
  if (usesRuntime(U, Tools) && U.Lang != Language::C &&
      standardYear(U.Options.Standard) < 2000 + BundledRuntime::Standard)
    Command.push_back("-std=gnu++" + std::to_string(BundledRuntime::Standard));
  else if (!U.Options.Standard.empty())
    Command.push_back("-std=" + U.Options.Standard);
  llvm::append_range(Command, U.Options.Options);
  if (Tools.Target)
    llvm::append_range(Command, Tools.Target->ParseMacros);
  if (U.UsesTorch)
    Command.emplace_back("-DTENSORLIFT_LEGACY_QUIET");
  llvm::append_range(Command, U.Options.Macros);
  // conda keeps all its libraries in PyTorch's folder, and they must not displace the system's.
  Strings LastResort = Tools.Target && !U.UsesTorch ? Tools.Target->includeDirs() : Strings();
  for (const std::string &Dir : libraryDirs(U, Tools))
    addEach(Command,
            llvm::is_contained(LastResort, Dir) && !llvm::is_contained(U.Options.SystemDirs, Dir)
                ? "-idirafter"
                : "-isystem",
            Dir);
  addEach(Command, "-idirafter", U.Options.LateDirs);
  // Partial toolkits lack the headers of libraries such as cuSPARSE, which PyTorch includes.
  if (Tools.Cuda)
    addEach(Command, "-idirafter", resourcePath("stand-ins/cuda"));
  addEach(Command, "-idirafter", resourcePath("stand-ins/system"));
  return Command;
}

Strings parseCommand(const Unit &U, const Toolchain &Tools, bool LegacyLayer) {
  Strings Command = libraryCommand(U, Tools);
  llvm::append_range(Command, U.Turned);
  if (U.UsesTorch) {
    CompatLayer Layer(LegacyLayer);
    llvm::append_range(Command, Layer.Flags);
    addEach(Command, "-idirafter", Layer.LateDirs);
  }
  addEach(Command, "-iquote", U.Options.QuoteDirs);
  addEach(Command, "-I", U.Options.IncludeDirs);
  addEach(Command, "-include", U.Options.ForcedIncludes);
  Command.push_back(U.Main->Path);
  return Command;
}

} // namespace tensorlift::codemod
