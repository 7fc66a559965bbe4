// Python code that is there for other versions of a library.
#pragma once

#include "python/Resolver.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod::python {

/// Whether the code is in a `try` that goes on if a module or a name is missing, or is the fallback
/// of one.
bool isTried(Node Place);

/// Whether the code is under a test of `Package.__version__` that this version is not known to
/// pass, or under a test of whether one of the code's names exists.
bool isGuarded(const Resolver &Names, Node Place, StringRef Package, llvm::VersionTuple Version);

} // namespace tensorlift::codemod::python
