// Replacing, adding and dropping `#include` lines.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

struct OwnedEdit : Edit {
  const Finding *Owner;
};

/// The changes to includes that the findings of one file, in order, need between them.
std::vector<OwnedEdit> includeEdits(ArrayRef<const Finding *> Findings);

} // namespace tensorlift::codemod
