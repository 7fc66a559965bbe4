#include "support/TemporaryFolder.h"

#include "support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace tensorlift::codemod {

Expected<TemporaryFolder> TemporaryFolder::create(const Twine &Prefix) {
  llvm::SmallString<128> Created;
  if (std::error_code Failed = llvm::sys::fs::createUniqueDirectory(Prefix, Created))
    return failure("cannot create a temporary folder: " + Failed.message());
  return TemporaryFolder(realPath(Created));
}

TemporaryFolder::~TemporaryFolder() {
  if (!Path.empty())
    std::ignore = llvm::sys::fs::remove_directories(Path);
}

} // namespace tensorlift::codemod
