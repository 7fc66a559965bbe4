// Settings in build scripts that no longer work. The scripts are read, never run.
#pragma once

#include "findings/Finding.h"
#include "rules/RuleSet.h"

namespace tensorlift::codemod {

/// The findings of the rules that have a `BuildMatcher`.
std::vector<Finding> findInBuildScripts(const Project &P, const ParseList &Parses,
                                        const Toolchain &Tools, const RuleSet &Rules);

/// Whether nvcc keeps the host stub of a kernel template to its file, as it does from 13.0 on
/// unless the build says otherwise.
bool keepsKernelStubsLocal(const Project &P, const Toolchain &Tools);

} // namespace tensorlift::codemod
