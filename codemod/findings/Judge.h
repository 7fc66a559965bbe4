// Stage 3: evidence -> findings.
#pragma once

#include "findings/Survey.h"

namespace tensorlift::codemod {

struct Policy {
  bool UnsafeFixes = false;
  /// The oldest PyTorch that the result has to build with; empty if unknown.
  llvm::VersionTuple OldestVersion;
};

/// Gives every token that is spelled like an old name its one verdict. Those that are no legacy use
/// have no finding.
std::vector<Finding> judge(const Survey &Files, const std::deque<Parse> &Parses, const Project &P,
                           const RuleSet &Rules, const Policy &Allowed);

} // namespace tensorlift::codemod
