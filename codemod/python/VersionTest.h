// Works out a condition for one version of a library, in the ways that people write those.
#pragma once

#include "python/Resolver.h"

#include "llvm/Support/VersionTuple.h"

namespace tensorlift::codemod::python {

struct VersionTest {
  /// Nothing if that is not known.
  std::optional<bool> Holds;
  bool ReadsVersion;
};

/// Takes `Package.__version__` to be `Version`.
VersionTest evaluate(const Resolver &Names, Node Condition, StringRef Package,
                     llvm::VersionTuple Version);

/// Whether a requirement such as "acme>=1.2,<2" is for this package, and leaves out this version.
/// False for one with a marker, which may not apply.
bool excludes(StringRef Requirement, StringRef Package, llvm::VersionTuple Version);

} // namespace tensorlift::codemod::python
