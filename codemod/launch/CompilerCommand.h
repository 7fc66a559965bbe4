// Applies the compat layer to one command of GCC, Clang or nvcc.
#pragma once

#include "launch/BuildFlags.h"

namespace tensorlift::codemod {

/// Whether `Path` names a compiler: `c++`, `/usr/bin/x86_64-linux-gnu-gcc-12`, `nvcc`.
bool isCompiler(StringRef Path);

/// The position of the compiler in a command, after launchers such as ccache.
size_t compilerPosition(ArrayRef<std::string> Command);

struct AdaptedCommand {
  Strings Plain;
  /// A quicker way to the same result, which may fail where the other does not. Often empty.
  Strings Quick = {};
};

/// `Command` with the layer's flags, a standard that is new enough, and no GPU that its nvcc has
/// dropped. One that neither compiles nor links C++ or CUDA comes back as it is.
///
/// A command that names a PyTorch keeps it, unless the choice is "none". Any other gets the one
/// that was chosen. Changes that the user should know of are explained to `Notes`,
/// apart from the choice of the runtime under `exec`, which has told of that once.
Expected<AdaptedCommand> adaptCommand(Strings Command, BuildOptions Chosen, bool IsUnderExec,
                                      raw_ostream &Notes);

} // namespace tensorlift::codemod
