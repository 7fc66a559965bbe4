// The C++ standards that a build script pins.
#pragma once

#include "scripts/Script.h"
#include "scripts/Setting.h"

namespace tensorlift::codemod {

/// Raises those below `Needed`, which is 17 for C++17.
std::vector<OutdatedSetting> findOldStandards(const Script &S, unsigned Needed);

} // namespace tensorlift::codemod
