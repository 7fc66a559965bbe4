// Tells a generator's output from a file that only talks about generating something.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// Whether a comment before the first line of code says that this file is generated.
bool isGenerated(const SourceFile &File);

} // namespace tensorlift::codemod
