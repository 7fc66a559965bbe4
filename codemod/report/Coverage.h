// What a run looked at and what it could not, in words for the user.
#pragma once

#include "plan/ParseProject.h"
#include "report/Report.h"

namespace tensorlift::codemod {

/// A report with everything but the findings and the remarks.
Report describeRun(const ParsedProject &Parsed, const Project &P, const Database &Commands,
                   const Toolchain &Tools, const RuleSet &Rules);

/// A note about the user's rules whose old name no file declares. It may be misspelt, which would
/// otherwise look like a clean project. Empty if there are none.
std::string describeIdleRules(const ParsedProject &Parsed, ArrayRef<Finding> Findings,
                              const RuleSet &Rules);

/// Fails if the run had no unit, unless it was about build scripts alone, or its paths are whatever
/// a hook happened to pass.
Error requireSources(const Scope &Wanted, const Report &Outcome);

} // namespace tensorlift::codemod
