// The findings of the rules about Python code.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

std::vector<Finding> findInPython(const Project &P, const Toolchain &Tools, const RuleSet &Rules);

/// Whether a Python file imports a library that the rules are about.
bool hasPythonClients(const Project &P, const RuleSet &Rules);

/// A line for the summary, if Python files use a library and neither build nor wrap an extension.
std::string describeOtherPython(const Project &P, const Toolchain &Tools, const RuleSet &Rules);

} // namespace tensorlift::codemod
