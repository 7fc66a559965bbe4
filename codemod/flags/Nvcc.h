// nvcc's options in gcc's spelling.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Keeps includes, macros, the language and what is forwarded to the host compiler.
Strings nvccToGcc(ArrayRef<std::string> Arguments);

} // namespace tensorlift::codemod
