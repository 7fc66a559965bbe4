// nvcc's options in gcc's spelling.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Keeps includes, macros, the language and what is forwarded to the host compiler.
Strings nvccToGcc(ArrayRef<std::string> Arguments);

/// Whether this is an option such as `-Xptxas`, whose value is the next word even if that looks
/// like an option too.
bool takesNextWord(StringRef Word);

} // namespace tensorlift::codemod
