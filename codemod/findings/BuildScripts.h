// Settings in setup.py and CMake files that a target rejects. The scripts are read, never run.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// The C++ standards below a target's, the GPU architectures below the toolkit's, and the Python
/// modules that rules name.
std::vector<Finding> findInBuildScripts(const Project &P, const ParseList &Parses,
                                        const Toolchain &Tools, const RuleSet &Rules);

} // namespace tensorlift::codemod
