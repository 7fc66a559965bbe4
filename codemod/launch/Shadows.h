// Keeps a build for the stable ABI away from PyTorch's own headers.
//
// Taking their folder off the command would not do: it also holds pybind11, conda and Debian keep
// all libraries in it, and their compilers search it unasked. So a folder goes before it, in which
// each of those headers is an `#error`.
#pragma once

#include "rules/Target.h"
#include "target/Torch.h"

namespace tensorlift::codemod {

/// That folder, which is made once and kept in the cache. A header that the compat layer has in
/// `T.lastDirs` leads there instead.
Expected<std::string> shadowHeaders(const Torch &Installed, const Target &T, bool WithShim);

} // namespace tensorlift::codemod
