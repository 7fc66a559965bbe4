// What nvcc accepts and Clang does not, respelled for the parse alone.
#pragma once

#include "source/SourceFile.h"

namespace tensorlift::codemod {

/// The file's text with `<< <` and `>> >` closed up, as formatters leave them around a launch.
/// Every other byte keeps its offset.
std::string withLaunchesClosedUp(const SourceFile &File);

} // namespace tensorlift::codemod
