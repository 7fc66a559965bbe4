#include "compile/Mirror.h"

#include "support/Files.h"
#include "support/NewFile.h"

#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {

namespace fs = llvm::sys::fs;

Mirror::~Mirror() {
  for (const std::string &Path : llvm::reverse(Created))
    std::ignore = fs::remove(Path);
}

Error Mirror::record(const std::string &Path, std::error_code Failed) {
  if (!Failed)
    Created.push_back(Path);
  return cannotWrite(Path, Failed);
}

Error Mirror::copyFolder(const std::string &Folder, const std::set<std::string> &NotLinked) {
  if (Error Failed =
          record(Root + Folder, fs::create_directory(Root + Folder, /*IgnoreExisting=*/false)))
    return Failed;
  for (const std::string &Entry : listDirectory(Folder)) {
    if (NotLinked.contains(Entry))
      continue;
    // One of the user's own links may lead to an edited file.
    const std::string Real = realPath(Entry), Link = Root + Entry;
    if (Error Failed = record(Link, fs::create_link(Real == Entry ? Entry : Root + Real, Link)))
      return Failed;
  }
  return Error::success();
}

Error Mirror::create(ArrayRef<Rewrite> Rewrites, ArrayRef<std::string> Folders) {
  std::set<std::string> Copied, NotLinked;
  auto Copy = [&](std::string Folder) {
    while (!Folder.empty() && Copied.insert(Folder).second)
      Folder = parentPath(Folder);
  };
  for (const std::string &Folder : Folders)
    Copy(realPath(Folder));
  for (const Rewrite &R : Rewrites)
    for (const std::string &Path : {R.Path, R.File ? R.File->Path : ""}) {
      NotLinked.insert(Path);
      Copy(parentPath(Path));
    }
  NotLinked.insert(Copied.begin(), Copied.end());

  // A folder sorts before what it holds, so nothing is ever written through a link.
  for (const std::string &Folder : Copied)
    if (Error Failed = copyFolder(Folder, NotLinked))
      return Failed;
  for (const Rewrite &R : Rewrites)
    if (const std::string Path = Root + R.Path; !R.Path.empty())
      if (Error Failed = record(Path, writeNewFile(Path, R.Text, {.Sync = false})))
        return Failed;
  return Error::success();
}

std::string Mirror::pathOf(StringRef Path) const {
  return Created.empty() ? Path.str() : Root + realPath(Path);
}

std::string Mirror::originalOf(StringRef Path) const {
  const std::string Real = realPath(Path);
  return isUnder(Real, Root) ? Real.substr(Root.size()) : Real;
}

} // namespace tensorlift::codemod
