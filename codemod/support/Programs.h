// Running another program for what it prints.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// The standard output of `Command`, whose first word is looked up on the path. If it fails, the
/// error is the first line of its standard error.
Expected<std::string> outputOf(ArrayRef<StringRef> Command);

} // namespace tensorlift::codemod
