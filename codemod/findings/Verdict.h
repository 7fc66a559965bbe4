// The one place where a finding's verdict changes.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// Gives each finding the strongest of the reasons against it, whatever the order in which they
/// were raised. Of two with the same kind, the earlier one's text stays. Then refuses every fix
/// that lacks a prerequisite, with all its uses.
std::vector<Finding> decide(std::vector<Finding> Findings, ArrayRef<Objection> Raised);

} // namespace tensorlift::codemod
