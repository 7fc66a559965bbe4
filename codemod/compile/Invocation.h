// From a unit to a run of the real compiler.
//
// No word from the user's tree is ever on the command line, since nvcc hands its arguments to a
// shell, which would run the `$(...)` in a file name or a macro. File names go into a source of
// ours that includes them. Macros and folders go into a response file, which only the host compiler
// reads, and each in a form that cannot be taken for another option.
#pragma once

#include "compile/BuiltUnits.h"
#include "compile/Mirror.h"

namespace tensorlift::codemod {

struct Invocation {
  /// What follows the compiler's name.
  Strings Arguments;
  /// The files that those name, to be written in the working directory.
  std::map<std::string, std::string> Files;
};

/// What nvcc leaves in the working directory, and the errors of ptxas refer to.
constexpr StringRef PtxFileName = "unit.ptx";

/// `Main` is where the unit's source is, which a fix may have renamed.
Expected<Invocation> invocationFor(const BuiltUnit &Built, StringRef Main, const Mirror &Edited);

} // namespace tensorlift::codemod
