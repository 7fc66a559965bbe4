// The GPUs that a build script names, and that the toolkit has dropped.
#pragma once

#include "findings/Finding.h"

namespace tensorlift::codemod {

/// Removes their flags. Where the script goes on choosing architectures, a flag that also served
/// GPUs which are still supported is raised instead.
std::vector<Finding> findArchitectures(const Script &S, const Rule &R, const CudaToolkit &Cuda);

} // namespace tensorlift::codemod
