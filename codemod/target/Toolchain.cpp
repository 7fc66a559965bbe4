#include "target/Toolchain.h"

#include "support/Files.h"
#include "support/Programs.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

namespace tensorlift::codemod {
namespace {

namespace sys = llvm::sys;

/// The folder that holds the `bin` with this program.
std::string prefixOf(StringRef Program) {
  llvm::ErrorOr<std::string> Path = sys::findProgramByName(Program);
  return Path ? parentPath(parentPath(realPath(*Path))) : "";
}

std::string architecture() { return StringRef(sys::getProcessTriple()).split('-').first.str(); }

/// Clang's own search takes the newest GCC even if that has no C++ headers.
bool useStandardLibraryIn(StringRef Prefix, Toolchain &Tools) {
  llvm::VersionTuple Newest;
  for (StringRef Lib : {"lib/gcc", "lib64/gcc"})
    for (StringRef TripleDir : listDirectory(joinPath(Prefix, Lib))) {
      StringRef Triple = sys::path::filename(TripleDir);
      if (!Triple.starts_with(architecture()) || !Triple.contains("linux"))
        continue;
      for (const std::string &Install : listDirectory(TripleDir)) {
        StringRef Name = sys::path::filename(Install);
        Strings Headers = {Install + "/include/c++", joinPath(Prefix, "include/c++/" + Name),
                           joinPath(Prefix, Triple + "/include/c++/" + Name)};
        auto Found = llvm::find_if(Headers, [](StringRef Dir) { return isFile(Dir + "/vector"); });
        llvm::VersionTuple Version;
        if (Found == Headers.end() || Version.tryParse(Name) || Version <= Newest)
          continue;
        Newest = Version;
        Tools.StandardLibraryFlags = {"--gcc-install-dir=" + Install};
        Tools.StandardDirs = {*Found, "/usr/include"};
        if (std::string Sysroot = joinPath(Prefix, Triple + "/sysroot"); isDirectory(Sysroot)) {
          Tools.StandardLibraryFlags.push_back("--sysroot=" + Sysroot);
          Tools.StandardDirs.back() = Sysroot + "/usr/include";
        }
      }
    }
  return !Newest.empty();
}

std::optional<CudaToolkit> toolkitIn(StringRef Root) {
  for (const std::string &IncludeDir :
       {joinPath(Root, "include"), joinPath(Root, "targets/" + architecture() + "-linux/include"),
        joinPath(Root, "targets/sbsa-linux/include")}) {
    if (Root.empty() || !isFile(IncludeDir + "/cuda_runtime.h"))
      continue;
    CudaToolkit Toolkit{realPath(IncludeDir)};
    std::string Header = readFileOrEmpty(IncludeDir + "/cuda.h");
    StringRef(Header)
        .split("#define CUDA_VERSION ")
        .second.ltrim()
        .consumeInteger(10, Toolkit.Version);
    return Toolkit;
  }
  return std::nullopt;
}

} // namespace

const Target &Toolchain::targetOf(const Rule &R) const {
  auto It = std::ranges::find(Targets, R.Parent->Library, &Target::Library);
  internalAssert(It != Targets.end(), "the rule's target has not been located");
  return *It;
}

Strings Toolchain::libraryDirs() const {
  Strings Dirs;
  for (const Target &T : Targets)
    llvm::append_range(Dirs, T.IncludeDirs);
  if (Cuda) {
    Dirs.push_back(Cuda->IncludeDir);
    if (isDirectory(Cuda->IncludeDir + "/cccl"))
      Dirs.push_back(Cuda->IncludeDir + "/cccl");
  }
  // Naming /usr/include again would put it ahead of the C++ headers that wrap it.
  llvm::erase_if(Dirs, [&](StringRef Dir) { return llvm::is_contained(StandardDirs, Dir); });
  return Dirs;
}

Expected<Toolchain> findToolchain(StringRef CudaChoice) {
  Toolchain Tools;
  Strings Compilers = {environment("CXX"), "c++", "g++", "clang++"};
  if (llvm::none_of(Compilers, [&](StringRef Compiler) {
        std::string Prefix = Compiler.empty() ? "" : prefixOf(Compiler);
        return !Prefix.empty() && useStandardLibraryIn(Prefix, Tools);
      }))
    useStandardLibraryIn("/usr", Tools);

  if (CudaChoice.empty()) {
    for (const std::string &Root : {environment("CUDA_HOME"), environment("CUDA_PATH"),
                                    prefixOf("nvcc"), std::string("/usr/local/cuda")})
      if (!Tools.Cuda)
        Tools.Cuda = toolkitIn(Root);
  } else if (CudaChoice != "none") {
    Tools.Cuda = toolkitIn(CudaChoice);
    if (!Tools.Cuda)
      return failure("--cuda " + CudaChoice + ": the folder has no include/cuda_runtime.h");
  }
  return Tools;
}

} // namespace tensorlift::codemod
