// The findings that come from a parse's errors or from the text, and not from its occurrences.
#pragma once

#include "findings/Finding.h"
#include "plan/OccurrenceIndex.h"

namespace tensorlift::codemod {

/// Missing includes, known errors, names that a library now defines, and device code that the host
/// pass misreads or does not judge.
std::vector<Finding> findConstructs(const OccurrenceIndex &Files, const ParseList &Parses,
                                    const Project &P, const RuleSet &Rules, const Toolchain &Tools);

} // namespace tensorlift::codemod
