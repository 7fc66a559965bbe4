// From the evidence of all parses to one finding for each token.
#pragma once

#include "findings/Finding.h"
#include "plan/OccurrenceIndex.h"

namespace tensorlift::codemod {

/// Tokens that are spelled like an old name and mean something else have no finding. Each fix
/// covers only its own use.
std::vector<Finding> judge(const OccurrenceIndex &Files, const ParseList &Parses, const Project &P,
                           const RuleSet &Rules, const Toolchain &Tools, bool UnsafeFixes);

} // namespace tensorlift::codemod
