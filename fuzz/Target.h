// The frame of a target for one of the program's readers.
#pragma once

#include "Require.h"
#include "support/Files.h"
#include "support/TemporaryFolder.h"

namespace tensorlift::codemod {

/// Each target defines this.
void fuzz(StringRef Input);

/// Writes a file in a folder that lasts as long as the process, and gives its path.
inline std::string scratchFile(StringRef Name, const Twine &Bytes) {
  static const TemporaryFolder Scratch = llvm::cantFail(TemporaryFolder::create("tensorlift-fuzz"));
  std::string Path = joinPath(Scratch.path(), Name);
  llvm::cantFail(writeFile(Path, Bytes));
  return Path;
}

/// Whether it holds a value. If not, its message has to name the file.
template <typename T>
bool accepted(Expected<T> &Result, StringRef FileName) {
  if (Result)
    return true;
  REQUIRE(StringRef(toString(Result.takeError())).contains(FileName));
  return false;
}

} // namespace tensorlift::codemod
