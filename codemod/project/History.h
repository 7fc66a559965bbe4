// Which lines are new since a git revision.
#pragma once

#include "source/SourceFile.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace tensorlift::codemod {

/// Git supplies only the old text of a file, which is compared here with the text that was parsed.
/// So no setting, attribute, filter or flag in the index can hide a change.
class History {
public:
  /// Starts from where the current branch left `Ref`, in the repository of each of `Roots`. A
  /// submodule starts from the commit that its superproject had then.
  static Expected<History> since(StringRef Ref, ArrayRef<std::string> Roots);

  /// For each line of the file, whether it has been added or changed.
  Expected<std::vector<bool>> changedLines(const SourceFile &File);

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
