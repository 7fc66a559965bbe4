// Edits that hold only if others are made.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// Makes manual every finding that depends on one that is not fixable: the rest of an
/// all-or-nothing rename, a variable with a use left, a header whose names are still needed.
void enforceDependencies(std::vector<Finding> &Findings);

} // namespace tensorlift::codemod
