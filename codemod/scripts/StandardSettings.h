// The C++ standards that a build script pins.
#pragma once

#include "scripts/Setting.h"
#include "scripts/Variables.h"

namespace tensorlift::codemod {

/// Raises those below `Needed`, which is 17 for C++17, and reports a choice of GCC that lacks it.
std::vector<OutdatedSetting> findOldStandards(const Script &S, const Variables &Known,
                                              unsigned Needed);

/// Whether the script has a word about the standard.
bool choosesStandard(const Script &S);

} // namespace tensorlift::codemod
