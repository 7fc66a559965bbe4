// Parses the edited text in memory, and refuses the fixes that break it.
#pragma once

#include "plan/HeaderIndex.h"
#include "verify/ShimUses.h"
#include "verify/Trial.h"

namespace tensorlift::codemod {

struct Verified {
  std::vector<Finding> Findings;
  /// The parses that had errors, and have none once the fixes are made.
  std::vector<const Parse *> CleanAfterFixes;
  /// Whether any unit has fewer errors than it had.
  bool RemovesErrors = false;
};

/// Objects to fixes until, with the rest, every new name reaches its declaration and no unit has a
/// new error. A fix gains the includes that it turns out to need. Adds a finding where a unit that
/// has no known use of a shim left still needs it.
Verified verify(std::vector<Finding> Findings, const ParseList &Parses, const Project &P,
                const Toolchain &Tools, ParseScheduler &Parser, HeaderIndex &Headers,
                VerifyOptions Options);

} // namespace tensorlift::codemod
