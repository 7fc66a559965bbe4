// What nvcc accepts and Clang does not, respelled for the parse alone.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// The file's text as Clang has to see it to read what nvcc would. `<< <` and `>> >`, which
/// formatters leave around a launch, are closed up, and tests for nvcc hold. Every other byte keeps
/// its offset.
std::string inClangsDialect(const SourceFile &File);

} // namespace tensorlift::codemod
