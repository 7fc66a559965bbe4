// Edits as a unified diff.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

/// The folder at which the patch's paths start: the working directory, unless a file lies outside
/// it, since `git apply` refuses `..`. Then it is the repository or else the folder around
/// `GivenPath`.
std::string patchBase(ArrayRef<Rewrite> Rewrites, StringRef GivenPath);

/// Prints a patch that `git apply` accepts, and that gives the same bytes as writing in place.
void printPatch(ArrayRef<Rewrite> Rewrites, StringRef Base, raw_ostream &Out);

} // namespace tensorlift::codemod
