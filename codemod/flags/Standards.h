// The flags that choose a C++ standard and ABI, for build scripts and command lines alike.
#pragma once

#include "support/LLVM.h"

namespace tensorlift::codemod {

/// Chooses between the two layouts of libstdc++'s `std::string`, which do not link with each other.
constexpr StringRef StringAbiMacro = "_GLIBCXX_USE_CXX11_ABI";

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

/// Gives each definition of `StringAbiMacro` the value `Needed`.
Strings correctStringAbi(Strings Arguments, bool Needed);

} // namespace tensorlift::codemod
