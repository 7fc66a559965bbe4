// The flags that choose a C++ standard, for build scripts and command lines alike.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

struct StandardFlag {
  /// "-std=gnu++14"
  StringRef Text;
  /// Its end: "14". A build script may compute all or part of it.
  StringRef Version;

  bool isComputed() const;
  /// Whether it is known to be older than `Needed`, which is 17 for C++17.
  bool isOlderThan(unsigned Needed) const;
};

/// The flags of GCC, Clang, nvcc and MSVC in `Text`, which they point into. The option and its
/// value may be two elements of a list. Standards of C are left out.
std::vector<StandardFlag> findStandardFlags(StringRef Text);

/// Raises each flag below `Needed`, those that nvcc forwards to its host compiler too.
Strings raiseStandards(Strings Arguments, unsigned Needed);

} // namespace tensorlift::codemod
