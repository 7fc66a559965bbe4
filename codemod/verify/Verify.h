// Stage 5: edits -> verified edits. Parses the edited text in memory.
#pragma once

#include "edits/Rewrite.h"
#include "evidence/Analyzer.h"

#include <deque>

namespace tensorlift::codemod {

/// Makes findings manual until, with the edits of the rest, every new name reaches its declaration
/// and no unit has a new error. Adds a finding where a unit with no known legacy use left still
/// needs the legacy layer. `Findings` must be sorted, and stay so. `Quick` never parses library
/// bodies only for the sake of an edit.
///
/// Returns the parses that had errors, and have none once the edits are made.
std::vector<const Parse *> verify(std::vector<Finding> &Findings, const std::deque<Parse> &Parses,
                                  const Project &P, Analyzer &Parser, bool Quick);

} // namespace tensorlift::codemod
