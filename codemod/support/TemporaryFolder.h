// A new folder that is removed again, with all that it holds.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

class TemporaryFolder {
public:
  /// The name starts with `Prefix`. Unless that is an absolute path, the folder is in `$TMPDIR`.
  static Expected<TemporaryFolder> create(const Twine &Prefix);

  TemporaryFolder(TemporaryFolder &&Other) noexcept : Path(std::exchange(Other.Path, "")) {}
  TemporaryFolder &operator=(TemporaryFolder &&Other) noexcept {
    std::swap(Path, Other.Path);
    return *this;
  }
  /// Removes a link, and never what it leads to.
  ~TemporaryFolder();

  /// The real path.
  const std::string &path() const { return Path; }

private:
  explicit TemporaryFolder(std::string Path) : Path(std::move(Path)) {}

  std::string Path;
};

} // namespace tensorlift::codemod
