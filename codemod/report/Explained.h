// A file that has errors only because of its legacy uses is no failure of the run.
#pragma once

#include "report/Report.h"

namespace tensorlift::codemod {

/// Whether a unit has fixes, and errors that are not at a legacy use, so that only a parse of the
/// fixed text can tell if they follow from one.
bool fixesMayRemoveErrors(const ParseList &Parses, ArrayRef<Finding> Findings, const Project &P);

/// Drops the failures whose errors are all at legacy uses, or are gone once the fixes are made, as
/// in `CleanAfterFixes`. The names that those errors left unresolved then fail the check.
/// Returns a note that names the units which still do not compile, or nothing.
std::string dropExplainedFailures(Report &R, const ParseList &Parses,
                                  ArrayRef<const Parse *> CleanAfterFixes, const Project &P);

} // namespace tensorlift::codemod
