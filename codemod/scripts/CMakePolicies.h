// The old behaviour that a CMake file asks for, and that CMake 4 no longer has.
#pragma once

#include "scripts/Script.h"
#include "scripts/Setting.h"

namespace tensorlift::codemod {

/// Extends each range of policies that ends before 3.5, which leaves the oldest CMake that works as
/// it is.
std::vector<OutdatedSetting> findDroppedPolicies(const Script &S);

/// Whether the `cmake` on the path refuses those. It is run to ask.
bool installedCMakeDropsPolicies();

} // namespace tensorlift::codemod
