// The findings of all rules about C, C++ and CUDA.
#pragma once

#include "findings/Finding.h"
#include "plan/OccurrenceIndex.h"

namespace tensorlift::codemod {

/// Not sorted. Each fix covers only its own use.
std::vector<Finding> findInCode(const OccurrenceIndex &Files, const ParseList &Parses,
                                const Project &P, const RuleSet &Rules, const Toolchain &Tools,
                                bool UnsafeFixes);

} // namespace tensorlift::codemod
