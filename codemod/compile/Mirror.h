// Shows edited text to another program, without a change to the user's files.
#pragma once

#include "edits/Rewrite.h"

#include <set>

namespace tensorlift::codemod {

/// A copy of the file system that holds the edited files, and links to all the rest.
class Mirror {
public:
  /// `Root` must not exist yet. With no call of `create`, each path stands for itself.
  explicit Mirror(std::string Root) : Root(std::move(Root)) {}
  Mirror(const Mirror &) = delete;
  ~Mirror();

  /// `Folders` are those from which an `#include "../a.h"` may start. They are copied and not
  /// linked, since `..` after a link would lead back to the original.
  Error create(ArrayRef<Rewrite> Rewrites, ArrayRef<std::string> Folders);

  /// Where the other program finds the real path `Path`.
  std::string pathOf(StringRef Path) const;
  /// The reverse, for a path that the program has printed.
  std::string originalOf(StringRef Path) const;

private:
  Error copyFolder(const std::string &Folder, const std::set<std::string> &NotLinked);
  Error record(const std::string &Path, std::error_code Failed);

  std::string Root;
  /// These are removed one by one, so that no removal can follow a link.
  Strings Created;
};

} // namespace tensorlift::codemod
