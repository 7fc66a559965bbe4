// Writes a file whole, or says why not and leaves nothing behind.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct NewFile {
  /// The file that this one is to replace. It gets that file's owner, mode, ACL and extended
  /// attributes.
  StringRef Like = {};
  /// The mode if there is no such file, before the umask.
  unsigned Mode = 0666;
  /// Whether to wait until the bytes are on the disk.
  bool Sync = true;
};

/// Fails if `Path` is taken, even by a link.
std::error_code writeNewFile(const std::string &Path, StringRef Bytes, NewFile How);

} // namespace tensorlift::codemod
