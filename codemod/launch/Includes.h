// Whether a compiler command reads a library's headers.
#pragma once

#include "flags/Flags.h"
#include "launch/BuildFlags.h"

namespace tensorlift::codemod {

/// False only if the compiler has listed the headers of `Sources`, and none is the target's. It is
/// asked with the command's own flags and those that are `Added`, unless a source makes that plain.
bool mayInclude(const Target &T, StringRef Compiler, ArrayRef<std::string> Sources,
                const Flags &Own, const CompileFlags &Added);

} // namespace tensorlift::codemod
