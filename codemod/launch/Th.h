// What a build needs for TH's C API, which only the code that uses it gets to see.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Lets the programs that this process runs import `torch.utils.ffi`.
void restoreFfiBuilder();

/// Adds TH's include folders to a compiler's command, if one of its sources uses TH's tensors.
void addThHeaders(Strings &Command);

} // namespace tensorlift::codemod
