// What git knows about a working tree.
#pragma once

#include "support/LLVM.h"

#include <map>

namespace tensorlift::codemod {

/// The untracked files and folders below `Directory` that git ignores. None outside a repository.
Strings ignoredByGit(StringRef Directory);

/// The files below `Directory` that git tracks. None outside a repository.
Strings trackedByGit(StringRef Directory);

/// The top of the repository around `Directory`.
Expected<std::string> repositoryOf(StringRef Directory);

/// The first and last of a run of lines, counted from 1 at each "\n".
using LineRange = std::pair<unsigned, unsigned>;
using ChangedLines = std::map<std::string, std::vector<LineRange>>;

/// By real path, the lines of the repository around `Directory` that were added or changed since
/// the current branch left `Ref`. Uncommitted work and untracked files count.
Expected<ChangedLines> linesChangedSince(StringRef Ref, StringRef Directory);

} // namespace tensorlift::codemod
