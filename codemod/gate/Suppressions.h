// The comments `tensorlift: ignore[ID]`, `ignore-next-line[ID]` and `ignore-file[ID]`.
#pragma once

#include "report/Report.h"

namespace tensorlift::codemod {

/// Marks the findings that a comment in `Files` silences, and remarks on the comments that silence
/// nothing. A comment that is misspelt, or names a rule that its pack lacks, is a mistake, and
/// makes manual all that it may have been meant for.
void applySuppressions(ArrayRef<const SourceFile *> Files, const RuleSet &Rules, Report &Outcome);

} // namespace tensorlift::codemod
