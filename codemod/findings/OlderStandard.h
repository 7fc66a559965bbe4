// Code that a target's C++ standard refuses, and an older one accepts.
#pragma once

#include "parse/Parse.h"
#include "plan/TargetScripts.h"
#include "scripts/Setting.h"

namespace tensorlift::codemod {

/// Reports each source with such code once, at its first token, if it is built with the target.
void findCodeForOlderStandard(
    const ParseList &Parses, const TargetScripts &Scripts, const Target &T,
    function_ref<void(const SourceFile &, const OutdatedSetting &)> Report);

} // namespace tensorlift::codemod
