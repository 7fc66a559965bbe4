// From a draft to its fix and its findings.
#pragma once

#include "extensions/Draft.h"
#include "findings/Finding.h"

#include <set>

namespace tensorlift::codemod::extensions {

using FileSet = std::set<const SourceFile *>;

/// Refuses if a file that has to change is not ours to edit.
void checkOwnership(Draft &D, const FileSet &Reached);

/// One use for each file, and one for each include of an old header in `Reached`.
std::shared_ptr<const Fix> makeFix(const Draft &D, const FileSet &Reached);

/// Whether the draft replaces the text that another finding is about.
bool isOverwritten(const Finding &F, const Draft &D);

std::vector<Finding> reportFix(const Draft &D, const std::shared_ptr<const Fix> &Whole);

/// One for each obstacle, and one at the build script that says what became of the extension.
std::vector<Finding> reportObstacles(const Draft &D);

} // namespace tensorlift::codemod::extensions
