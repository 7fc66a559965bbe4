// Spares a compiler work on the stable back end's headers. A command is tried with the shortcuts,
// and run again without them if that fails, so they never stop a file from compiling.
#pragma once

#include "launch/BuildFlags.h"
#include "launch/CompileJob.h"

namespace tensorlift::codemod {

/// The flags to put before all others of `Job`, whose own are `Parsed`. If the file never names
/// pybind11, they leave that out, and other large headers that few kernels use. They also load the
/// headers that it starts with from the cache, unless a launcher such as ccache runs the compiler.
Strings shortcutFlags(CompileJob Job, const Flags &Parsed, const BuildLibraries &Libraries,
                      bool HasLauncher);

/// Runs `Command`, and shows what it printed only if it succeeds.
bool tryCompiler(ArrayRef<std::string> Command);

} // namespace tensorlift::codemod
