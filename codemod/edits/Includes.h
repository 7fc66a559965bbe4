// Replacing, adding and dropping `#include` lines.
#pragma once

#include "findings/Fix.h"

namespace tensorlift::codemod {

struct OwnedEdit : Edit {
  const UseEdits *Owner;
};

/// The changes to includes that the uses in one file, in order, need between them.
std::vector<OwnedEdit> includeEdits(ArrayRef<const UseEdits *> Uses);

} // namespace tensorlift::codemod
