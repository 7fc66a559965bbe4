#include "launch/Shadows.h"

#include "launch/Wrappers.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace tensorlift::codemod {
namespace {

namespace fs = llvm::sys::fs;

constexpr StringRef Refusal =
    "#error \"this header of PyTorch is not available with --abi stable; 'tensorlift check --abi "
    "stable' lists all that stands in the way\"\n";

/// Whether the library keeps headers in a folder of this name, or did so and the shim now does.
bool isFolderOf(const Target &T, const std::string &Name) {
  auto HasIt = [&](StringRef Dir) { return isDirectory(joinPath(Dir, Name)); };
  return T.hasHeaderPrefix(Name + "/") ||
         (Name != "tensorlift" && llvm::any_of(T.lastDirs(/*WithShim=*/true), HasIt));
}

class ShadowWriter {
public:
  ShadowWriter(std::string Folder, ArrayRef<std::string> LastDirs)
      : Folder(std::move(Folder)), LastDirs(LastDirs) {}

  Error write(const Torch &Installed, const Target &T) {
    if (Error Failed = writeFile(refusalPath(), Refusal))
      return Failed;
    for (StringRef IncludeDir : Installed.includeDirs())
      for (StringRef Path : listDirectory(IncludeDir))
        if (const std::string Name = llvm::sys::path::filename(Path).str(); isFolderOf(T, Name))
          if (Error Failed = shadowFolder(IncludeDir, Name))
            return Failed;
    return Error::success();
  }

private:
  std::string refusalPath() const { return Folder + "/tensorlift-refusal.h"; }

  Error shadowFolder(StringRef IncludeDir, const std::string &Name) {
    const std::string Real = joinPath(IncludeDir, Name);
    if (!isDirectory(Real))
      return Error::success();
    if (std::error_code Failed = fs::create_directories(joinPath(Folder, Name)))
      return llvm::errorCodeToError(Failed);
    for (StringRef Path : listDirectory(Real)) {
      const std::string Entry = Name + Path.substr(Real.size()).str();
      if (Error Failed = isDirectory(Path) ? shadowFolder(IncludeDir, Entry) : shadowHeader(Entry))
        return Failed;
    }
    return Error::success();
  }

  Error shadowHeader(const std::string &Name) {
    const std::string Path = joinPath(Folder, Name);
    if (std::string Own = findIn(LastDirs, Name); !Own.empty())
      return writeFile(Path, "#pragma GCC system_header\n#include \"" + Own + "\"\n");
    if (isTaken(Path))
      return Error::success();
    // Links take no space, and a compiler names the one that was included.
    if (!fs::create_hard_link(refusalPath(), Path))
      return Error::success();
    return writeFile(Path, Refusal);
  }

  const std::string Folder;
  ArrayRef<std::string> LastDirs;
};

} // namespace

Expected<std::string> shadowHeaders(const Torch &Installed, const Target &T, bool WithShim) {
  const Strings LastDirs = T.lastDirs(WithShim);
  Strings Identity = {Installed.IncludeDir, timestamp(Installed.IncludeDir + "/ATen"),
                      timestamp(programPath())};
  llvm::append_range(Identity, LastDirs);
  Expected<std::string> Folder = keptFolder("shadows", Identity);
  if (!Folder || isDirectory(*Folder))
    return Folder;

  // Compilers run side by side, so the folder appears whole.
  llvm::SmallString<256> Draft;
  std::error_code Cause = fs::create_directories(parentPath(*Folder), true, fs::owner_all);
  if (!Cause)
    Cause = fs::createUniqueDirectory(*Folder, Draft);
  Error Failed = Cause ? llvm::errorCodeToError(Cause)
                       : ShadowWriter(Draft.str().str(), LastDirs).write(Installed, T);
  if (!Failed) {
    Cause = fs::rename(Draft, *Folder);
    // Another compiler may have been first.
    if (!isDirectory(*Folder))
      Failed = llvm::errorCodeToError(Cause);
  }
  if (!Draft.empty())
    std::ignore = fs::remove_directories(Draft);
  if (Failed)
    return failure("cannot write " + *Folder + ": " + toString(std::move(Failed)) +
                   "; set XDG_CACHE_HOME to another folder");
  return Folder;
}

} // namespace tensorlift::codemod
