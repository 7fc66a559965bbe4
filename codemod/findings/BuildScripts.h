// Settings in setup.py and CMake files that the target rejects. The scripts are read, never run.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// The C++ standards below the target's and the GPU architectures below the toolkit's. With
/// `AlsoOlder`, the scripts have to suit an older PyTorch too, so no one standard will do.
std::vector<Finding> findInBuildScripts(const Project &P, const Toolchain &Tools,
                                        const RuleSet &Rules, bool AlsoOlder);

/// The given scripts that build against PyTorch.
std::vector<const SourceFile *> buildScripts(const Project &P);

} // namespace tensorlift::codemod
