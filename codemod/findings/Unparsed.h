// The uses that no parse reached, and whose spelling leaves no doubt.
#pragma once

#include "findings/Finding.h"
#include "plan/OccurrenceIndex.h"
#include "target/Toolchain.h"

namespace tensorlift::codemod {

/// Sets `MustBeResolved` for each name that can only be legacy and stands in a branch or a file
/// that no parse read, unless no build with today's libraries would compile it.
void markUnparsedUses(llvm::MutableArrayRef<Finding> Findings, const OccurrenceIndex &Files,
                      const Project &P, const RuleSet &Rules, const Toolchain &Tools);

/// Objects to the unresolved names that could be anything, in files that cannot see their library.
Objections findOutOfReach(ArrayRef<Finding> Findings, const ParseList &Parses, const RuleSet &Rules,
                          const Toolchain &Tools);

} // namespace tensorlift::codemod
