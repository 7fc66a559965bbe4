// Keeps the backslashes of a macro in their column when its lines are edited.
#pragma once

#include "edits/Rewrite.h"

namespace tensorlift::codemod {

/// Changes the padding before a backslash that stood in line with its neighbour's.
void alignBackslashes(Rewrite &R);

} // namespace tensorlift::codemod
