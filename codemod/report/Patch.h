// Edits as a unified diff.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

/// Prints a patch that `git apply` accepts, and that gives the same bytes as writing in place.
void printPatch(ArrayRef<Rewrite> Rewrites, raw_ostream &Out);

} // namespace tensorlift::codemod
