// From one fix for each use to the fixes that have to be made whole.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// Gives one shared fix to the uses of a name whose declaration is renamed, and to the edits that
/// change the type of one function or variable. Then gives each fix its prerequisites. `Findings`
/// must be sorted. No verdict changes.
std::vector<Finding> joinFixes(std::vector<Finding> Findings, const Project &P,
                               const ParseList &Parses);

} // namespace tensorlift::codemod
