#include "parse/ParseJob.h"

#include "frontend/CommandLine.h"
#include "frontend/Dialect.h"

namespace tensorlift::codemod {

const SourceFile &ParseJob::versionOf(const SourceFile &Original) const {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the project owns its files.
  return Edited ? Edited->versionOf(Original) : Original;
}

Strings ParseJob::command(const Toolchain &Tools) const {
  return parseCommand(*TU, Tools, WithoutShim);
}

Strings ParseJob::shimDirs() const {
  Strings Dirs;
  for (const Target *T : TU->Shimmed)
    if (!llvm::is_contained(WithoutShim, T))
      llvm::append_range(Dirs, T->lastDirs(/*WithShim=*/true));
  return Dirs;
}

/// A precompiled header is read before any shim, and a hash of the whole tree would load all of it.
bool ParseJob::canStartPrecompiled() const {
  return !(ToCheck && ToCheck->Structure) && llvm::all_of(TU->Shimmed, [](const Target *T) {
    return T->Compat.empty() || T->Compat.WorksInAnyOrder;
  });
}

FrontendSetup ParseJob::setUp(ArrayRef<const SourceFile *> Files, const Toolchain &Tools) const {
  FrontendSetup Setup{command(Tools)};
  Setup.ForgiveLibraries = !Tools.Cuda && TU->UsesCuda;
  for (const SourceFile *Original : Files)
    if (const SourceFile &File = versionOf(*Original);
        File.Owner != Ownership::Foreign || Original == TU->Main)
      Setup.Files[File.Path] = TU->Lang == Language::Cuda ? inClangsDialect(File) : File.Text;
  if (Edited) {
    Setup.Files.insert(Edited->Created.begin(), Edited->Created.end());
    Setup.HiddenFiles = Edited->Removed;
    for (const std::string &Path : Setup.HiddenFiles)
      Setup.Files.erase(Path);
  }
  return Setup;
}

FrontendSetup ParseJob::setUp(const Project &P, const Toolchain &Tools) const {
  std::vector<const SourceFile *> Files = TU->Reaches;
  for (const FileEvidence &File : ReadBefore)
    appendUnique(Files, &P.file(File.Path));
  // A computed include can lead to any of them.
  llvm::append_range(Files, P.editedFiles());
  return setUp(Files, Tools);
}

} // namespace tensorlift::codemod
