// The commands that build old code: cflags, libs, exec and compile.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Runs the one that the parsed command line names, if any, and returns its exit status.
std::optional<Expected<int>> runLaunchCommand(ArrayRef<std::string> AfterDashes);

} // namespace tensorlift::codemod
