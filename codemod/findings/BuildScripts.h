// Settings in setup.py and CMake files that the target rejects. The scripts are read, never run.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// The places where `Script` pins a C++ standard older than `Needed` (17, 20), or computes one.
std::vector<Finding> findStandardPins(const SourceFile &Script, const Rule &R, unsigned Needed);

/// The given scripts that build against PyTorch.
std::vector<const SourceFile *> buildScripts(const Project &P);

} // namespace tensorlift::codemod
