// Ports the sources that Python code holds as strings, in a run of their own.
#pragma once

#include "driver/Pipeline.h"

namespace tensorlift::codemod {

/// Only the findings, failures and units of the result are set. They are in the Python files, and
/// the fixes have been verified.
Expected<Report> portInlineSources(const Project &P, const Settings &Options, const RuleSet &Rules);

} // namespace tensorlift::codemod
