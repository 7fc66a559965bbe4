// The builds that leave a target's users to the compilers' default standard, which may be too old.
#pragma once

#include "plan/TargetScripts.h"
#include "scripts/Setting.h"

namespace tensorlift::codemod {

/// Asks for the target's standard in each command of the script that needs it, or beside CMake's
/// search for the target. Python has none, since the target's builder chooses there.
std::vector<OutdatedSetting> findMissingStandards(const Script &S, const TargetScripts &Scripts,
                                                  const Target &T);

} // namespace tensorlift::codemod
