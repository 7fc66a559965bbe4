// A run that looked at nothing must not pass as clean.
#pragma once

#include "report/Report.h"

namespace tensorlift::codemod {

/// Fails if the run had no unit, unless it was about build scripts alone, or its paths are whatever
/// a hook happened to pass.
Error requireSources(const Scope &Wanted, const Report &Outcome);

} // namespace tensorlift::codemod
