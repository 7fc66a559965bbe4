// What a parse asked of the file system, and so what would make it come out differently.
#pragma once

#include "support/LLVM.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace tensorlift::codemod {

/// A path that was looked at. One that was absent counts too, or a new header could shadow an old.
struct Input {
  std::string Path;
  /// Of its size, times and inode: while this stays the same, the content need not be read.
  uint64_t Stamp = 0;
  uint64_t ContentHash = 0;

  auto fields() { return std::tie(Path, Stamp, ContentHash); }
};

class InputRecorder {
public:
  /// The real file system, reporting to this recorder.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystem();

  void note(StringRef Path);
  void forget(StringRef Path) { Stamps.erase(Path); }

  /// Nothing if one of them has changed since it was noted. Reads each file only the first time.
  std::optional<std::vector<Input>> inputs();

private:
  llvm::StringMap<uint64_t> Stamps, ContentHashes;
};

/// Looks at each path once a run, however many cache entries depend on it.
class InputChecker {
public:
  bool areUnchanged(ArrayRef<Input> Inputs);

private:
  llvm::StringMap<uint64_t> Stamps, ContentHashes;
};

/// 0 for a file that cannot be read.
uint64_t hashOfFile(StringRef Path);

} // namespace tensorlift::codemod
