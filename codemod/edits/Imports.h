// Adding import statements to a Python file.
#pragma once

#include "edits/Includes.h"

namespace tensorlift::codemod {

/// Adds the statements that the uses in one file, in order, have as their `Includes`, each once.
std::vector<OwnedEdit> importEdits(ArrayRef<const UseEdits *> Uses);

} // namespace tensorlift::codemod
