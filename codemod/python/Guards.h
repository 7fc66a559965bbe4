// Python code that is there for other versions of a library.
#pragma once

#include "python/Resolver.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod::python {

/// The `try` that goes on if a module or a name in this code is missing, or null.
Node tryAround(Node Place);

/// Whether the code runs only after another way to get something of the package has failed.
bool isFallback(Node Place, StringRef Package);

/// Whether the code is under a test of `Package.__version__` that this version is not known to
/// pass, or under a test of whether one of the code's names exists.
bool isGuarded(const Resolver &Names, Node Place, StringRef Package, llvm::VersionTuple Version);

/// Whether a test of the version is known to lead to the code, with no other test in between.
bool isChosenByVersion(const Resolver &Names, Node Place, StringRef Package,
                       llvm::VersionTuple Version);

} // namespace tensorlift::codemod::python
