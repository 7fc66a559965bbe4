// Words in plain text, such as a message or a printed type.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Whether the text has this word, and not only as part of a longer identifier.
bool containsWord(StringRef Text, StringRef Word);

} // namespace tensorlift::codemod
