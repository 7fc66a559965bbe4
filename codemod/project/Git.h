// What git knows about a working tree.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// The output of git for the repository around `Directory`, whichever the environment names.
Expected<std::string> git(StringRef Directory, ArrayRef<StringRef> Arguments);

/// The untracked files and folders below `Directory` that git ignores. None outside a repository.
Strings ignoredByGit(StringRef Directory);

/// The files below `Directory` that git tracks. None outside a repository.
Strings trackedByGit(StringRef Directory);

/// The top of the repository around `Directory`.
Expected<std::string> repositoryOf(StringRef Directory);

/// The same, or nothing, but found without git, which may be absent or distrust the folder's owner.
std::string nearestRepository(StringRef Directory);

/// Whether the repository around `Directory` ignores that folder as a whole.
bool isIgnoredByGit(StringRef Directory);

} // namespace tensorlift::codemod
