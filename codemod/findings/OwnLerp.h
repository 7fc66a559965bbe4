// C++20 adds one function to <math.h>, `lerp`, and NVIDIA's much copied helper_math.h defines it
// too.
#pragma once

#include "findings/Finding.h"
#include "project/Project.h"

namespace tensorlift::codemod {

/// If this is the error for that clash, gives the project's overloads and their calls another name,
/// with one finding for each file. Empty unless every `lerp` in the project is plainly one of
/// those.
std::vector<Finding> renameOwnLerp(const Diagnostic &Error, const Rule &R, const Project &P,
                                   const ParseList &Parses);

} // namespace tensorlift::codemod
