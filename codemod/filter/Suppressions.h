// The comments `tensorlift: ignore[ID]`, `ignore-next-line[ID]` and `ignore-file[ID]`.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

struct Suppressions {
  /// For the findings that a comment silences, and those that a faulty one may be meant for.
  Objections Raised;
  /// The comments that are misspelt, or name a rule that its pack lacks.
  std::vector<Remark> Faulty;
  /// The comments that silence nothing.
  std::vector<Remark> Unused;
};

/// Reads the comments in the project's given files. `Findings` must be sorted.
Suppressions findSuppressions(const Project &P, ArrayRef<Finding> Findings, const RuleSet &Rules);

} // namespace tensorlift::codemod
