// Units that have no known use of an old name, and still compile only with a shim.
#pragma once

#include "findings/Finding.h"
#include "parse/ParseScheduler.h"

namespace tensorlift::codemod {

/// The rule of the findings about such units. No pack defines it.
const Rule &shimRule();

/// For the first error that a unit has without its shim, which is at `Offset` of `File`.
Finding needsShim(const SourceFile &File, unsigned Offset, const Diagnostic &Error);

/// Verification tries a unit with edits without its shim. This tries those with no use at all, if
/// they spell a name or a header that the shim has and no rule knows.
std::vector<Finding> findUsesOfShims(ArrayRef<Finding> Findings, const ParseList &Parses,
                                     const Project &P, const RuleSet &Rules, const Toolchain &Tools,
                                     ParseScheduler &Parser);

} // namespace tensorlift::codemod
