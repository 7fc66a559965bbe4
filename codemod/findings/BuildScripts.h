// Settings in setup.py and CMake files that the target rejects. The scripts are read, never run.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

#include <deque>

namespace tensorlift::codemod {

/// The C++ standards below the target's, the GPU architectures below the toolkit's, and the Python
/// modules that rules name. With `AlsoOlder`, the scripts have to suit an older PyTorch too, so no
/// one standard will do.
std::vector<Finding> findInBuildScripts(const Project &P, const std::deque<Parse> &Parses,
                                        const Toolchain &Tools, const RuleSet &Rules,
                                        bool AlsoOlder);

} // namespace tensorlift::codemod
