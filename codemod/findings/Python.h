// The findings of the rules about Python code.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

std::vector<Finding> findInPython(const Project &P, const Toolchain &Tools, const RuleSet &Rules);

} // namespace tensorlift::codemod
