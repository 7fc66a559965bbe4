// The files as they were at a git revision.
#pragma once

#include "source/SourceFile.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace tensorlift::codemod {

/// Git is asked only for its objects and never about the working tree, so no setting, attribute,
/// filter or flag in the index can hide a change.
class History {
public:
  /// Starts from where the current branch left `Ref`, in the repository of each of `Roots`. A
  /// submodule starts from the commit that its superproject had then.
  static Expected<History> since(StringRef Ref, ArrayRef<std::string> Roots);

  /// Empty for a file that is new.
  Expected<std::string> oldTextOf(const SourceFile &File);

private:
  /// The ids of the objects in the commit that a repository starts from, by today's real paths.
  struct Base {
    llvm::StringMap<std::string> Files, Submodules;
  };

  Expected<const Base *> baseOf(const std::string &Repository);
  /// Empty for a submodule that has been added since.
  Expected<std::string> startOf(const std::string &Repository);
  Error fail(StringRef Repository, const Twine &Cause) const;

  std::string Ref;
  std::map<std::string, Base> Bases;
};

} // namespace tensorlift::codemod
